// Predicts a design's timing with no data, and what other depths would give.

#ifndef TILEPROOF_DRIVER_PROFILE_PREDICTION_H
#define TILEPROOF_DRIVER_PROFILE_PREDICTION_H

#include "Analysis/Search/Check.h"
#include "Analysis/Timing/Figures.h"
#include "Analysis/Timing/TimingModel.h"
#include "Elaborate/Design.h"

namespace tileproof {

struct PredictionOptions {
  CheckOptions check;
  /// One under which the design finishes.
  Scenario scenario;
  KernelCycles kernelCycles;
  size_t timelineLimit = wholeTimeline;
};

/// A profile takes every step, so it has only a fifth of the budget. This tells
/// quickly if `predict` would give nothing.
bool canBeTimed(const Design &design, const PredictionOptions &options);

/// Nothing if the sequence does not get to its end, or is too long.
std::optional<Profile> predict(const Design &design,
                               const PredictionOptions &options);

/// Fifos whose names differ only in their digits are changed together.
/// `elaboration` is what the design was made with.
std::vector<DepthAdvice> adviseDepths(const Design &design,
                                      const ElaborationOptions &elaboration,
                                      const PredictionOptions &options);

} // namespace tileproof

#endif
