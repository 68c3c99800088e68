// The sums of a lane's spans, in memory that does not grow with the run.

#ifndef TILEPROOF_ANALYSIS_TIMING_LANETOTALS_H
#define TILEPROOF_ANALYSIS_TIMING_LANETOTALS_H

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace tileproof {

class LaneTotals {
public:
  struct Sums {
    double busy = 0;
    /// By the lane that it waits for.
    std::map<uint32_t, double> waits;
  };

  /// Spans come in their order.
  void add(double begin, double end, std::optional<uint32_t> waitsFor = {});
  /// Besides, for a span in which words move.
  void addMoving(double begin, double end);

  /// A lane may go on after the sequence has ended. That is left out, as far as
  /// its last hundred spans go.
  Sums until(double time) const;
  /// From when a quarter of its moving is done to the end of it.
  std::optional<double> lastThreeQuarters() const;

private:
  struct Recent {
    double begin;
    double end;
    std::optional<uint32_t> waitsFor;
  };
  /// Holds `cycles` of moving, which count as evenly spread.
  struct Stretch {
    double begin;
    double end;
    double cycles;
  };

  static void addTo(Sums &sums, const Recent &span, double limit);

  Sums earlier;
  std::vector<Recent> recent;
  std::vector<Stretch> stretches;
  /// How many spans a stretch holds, and how many the last one lacks.
  uint64_t stretchSpans = 1;
  uint64_t room = 0;
};

} // namespace tileproof

#endif
