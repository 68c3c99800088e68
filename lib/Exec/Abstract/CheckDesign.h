// Runs the analyses on a design, with the abstract executor for its cores.

#ifndef TILEPROOF_EXEC_ABSTRACT_CHECKDESIGN_H
#define TILEPROOF_EXEC_ABSTRACT_CHECKDESIGN_H

#include "Analysis/Search/Check.h"

namespace tileproof {

struct Design;
class Meanwhile;

/// Examines each sequence that the design has kept. Gives the scenario under
/// which `Design::sequence` gets furthest. `hasSeenAll` is set if it has
/// known the place of every access of the cores.
Scenario checkDesign(const Design &design, const CheckOptions &options,
                     FindingList &report, bool *hasSeenAll = nullptr,
                     Meanwhile *meanwhile = nullptr);

} // namespace tileproof

#endif
