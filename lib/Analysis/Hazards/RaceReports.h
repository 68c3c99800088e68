// What is said of two accesses that nothing orders, and which data they spoil.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_RACEREPORTS_H
#define TILEPROOF_ANALYSIS_HAZARDS_RACEREPORTS_H

#include "Analysis/Hazards/Shadow.h"
#include "Analysis/Hazards/Witness/Witnesses.h"

namespace tileproof {

struct Race {
  struct Side {
    /// Null for the host.
    const Agent *agent;
    const Touch &touch;
  };

  /// In the order of this run.
  Side earlier;
  Side later;
  /// The bytes that both touch.
  Spot spot;
  uint64_t bytes;
};

void reportRace(Watch &watch, Witnesses &witnesses, const Race &race);

/// Why two accesses that nothing orders need not be a race.
enum class Doubt : uint8_t {
  /// A core makes one of them under a condition, or at a computed place.
  Unplaced,
  /// Neither is sure to write.
  KernelMayWrite,
};

void reportDoubt(Watch &watch, const Race &race, Doubt doubt);

} // namespace tileproof

#endif
