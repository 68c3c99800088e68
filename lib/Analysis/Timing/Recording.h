// The capture that a design's trace units would send in a predicted run.

#ifndef TILEPROOF_ANALYSIS_TIMING_RECORDING_H
#define TILEPROOF_ANALYSIS_TIMING_RECORDING_H

#include "Analysis/Timing/Profile.h"

namespace tileproof {

struct Recording {
  /// Each unit's packets are spread evenly among the others'.
  std::vector<uint32_t> words;
  /// Sentences on what is left out.
  std::vector<std::string> warnings;
};

/// A profile's `cycles` and `traceWords` as a dispatch begins.
struct DispatchStart {
  double cycles = 0;
  uint64_t traceWords = 0;
};

/// Each unit's trace, from the first time that it starts in that dispatch.
Recording record(const Profile &profile, DispatchStart from = {});

} // namespace tileproof

#endif
