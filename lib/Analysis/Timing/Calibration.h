// Takes the kernels' durations from a hardware capture, and compares the rest
// of the model with it.

#ifndef TILEPROOF_ANALYSIS_TIMING_CALIBRATION_H
#define TILEPROOF_ANALYSIS_TIMING_CALIBRATION_H

#include "Analysis/Timing/Figures.h"
#include "Analysis/Timing/TimingModel.h"
#include "Trace/Capture.h"

namespace tileproof {

/// Gives the kernels that mark their calls with `event0()` and `event1()`, and
/// the median of each. The profile only tells in which order they are called.
KernelCycles calibrate(const Profile &profile, const trace::Capture &capture);

/// For each traced core, over the calls before the capture's first gap.
std::vector<Comparison> compare(const Profile &profile,
                                const trace::Capture &capture,
                                const KernelCycles &marked);

} // namespace tileproof

#endif
