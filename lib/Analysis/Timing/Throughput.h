// A profile in seconds, beside the most that its device can do.

#ifndef TILEPROOF_ANALYSIS_TIMING_THROUGHPUT_H
#define TILEPROOF_ANALYSIS_TIMING_THROUGHPUT_H

#include "Analysis/Timing/KernelTimes.h"
#include "Analysis/Timing/Profile.h"

namespace tileproof {

struct Throughput {
  /// In a second of the whole time.
  struct Rate {
    double reached = 0;
    double peak = 0;
  };

  double megahertz = 0;
  /// The whole time, and the part of it that the dispatches themselves take.
  double microseconds = 0;
  double overheadMicroseconds = 0;
  /// Bytes from the host and to it.
  Rate read;
  Rate written;
  /// Nothing unless kernels have been counted, and multiply. The peak is that
  /// of all the device's cores, on the types that the kernels use.
  std::optional<Rate> macs;
};

Throughput throughputOf(const Profile &profile, const KernelEstimates &kernels,
                        uint32_t dispatches);

} // namespace tileproof

#endif
