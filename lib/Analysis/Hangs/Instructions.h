// What the host's instructions and the registers are, in words.

#ifndef TILEPROOF_ANALYSIS_HANGS_INSTRUCTIONS_H
#define TILEPROOF_ANALYSIS_HANGS_INSTRUCTIONS_H

#include "Diagnostics/Finding.h"
#include "Sim/Configuration.h"

namespace tileproof {

/// "BD 3 of tile (0, 0)", or the like.
std::string describeWord(const Configuration &configuration, TileAddress word);

/// Where a finding or a note is at an instruction of a stream, says so in its
/// message, and moves it to the sequence's own position.
void nameInstructions(const Configuration &configuration,
                      const Sequence &sequence, FindingList &report);

} // namespace tileproof

#endif
