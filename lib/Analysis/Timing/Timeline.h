// Writes the spans, marks and writes of a profile, up to a limit.

#ifndef TILEPROOF_ANALYSIS_TIMING_TIMELINE_H
#define TILEPROOF_ANALYSIS_TIMING_TIMELINE_H

#include "Analysis/Timing/Profile.h"

namespace tileproof {

/// The most entries of a timeline that someone wants to see, which then takes
/// about 100 MiB.
constexpr size_t wholeTimeline = 2'000'000;
/// Where only the figures are wanted. It shows how the run has set up timers.
constexpr size_t briefTimeline = 20'000;

class TimelineWriter {
public:
  explicit TimelineWriter(size_t limit) : limit(limit), writesLimit(limit) {}

  void add(Profile &profile, uint32_t lane, const Profile::Span &span);
  void add(Profile &profile, uint32_t lane, const Profile::Mark &mark);
  void add(Profile &profile, const Profile::Write &write);
  /// Drops the spans and marks so far.
  void clear(Profile &profile);

private:
  bool admits(Profile &profile, uint32_t lane, double time);

  size_t limit;
  size_t writesLimit;
  size_t entries = 0;
  /// What each lane has added since the limit was reached.
  std::vector<size_t> excess;
};

} // namespace tileproof

#endif
