// The paths that could turn out to be the critical one, in memory that does not
// grow with the run.

#ifndef TILEPROOF_ANALYSIS_TIMING_CRITICALPATH_H
#define TILEPROOF_ANALYSIS_TIMING_CRITICALPATH_H

#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace tileproof {

/// A tree of the work that has led to each moment. A lane that works extends
/// its path, and one that waits goes on from the path of whoever ends the wait.
class CriticalPaths {
public:
  /// The end of a path; 0 is the empty one.
  using End = uint32_t;

  struct Activity {
    uint32_t lane;
    /// A `Profile::State`, and for a call, its kernel.
    uint8_t state;
    uint32_t kernel = 0;

    auto operator<=>(const Activity &) const = default;
  };

  /// Negative cycles take some of that activity back.
  End extend(End end, Activity activity, double cycles);
  /// The cycles of each activity on a path.
  std::map<Activity, double> sharesOf(End end) const;

  bool isFull() const { return steps.size() >= limit; }
  /// Keeps only these paths, whose ends it changes, and of their steps only the
  /// sums between the places where they part.
  void compact(std::span<End *const> ends);

private:
  struct Step {
    End before;
    Activity activity;
    double cycles;
  };

  static constexpr size_t leastLimit = 1 << 15;

  /// Each comes after the one that it extends.
  std::vector<Step> steps = {Step()};
  size_t limit = leastLimit;
};

} // namespace tileproof

#endif
