// The figures of a capture. Printing them is left to SummaryReport.h.

#ifndef TILEPROOF_TRACE_SUMMARY_H
#define TILEPROOF_TRACE_SUMMARY_H

#include "Trace/Calls.h"

namespace tileproof::trace {

/// What a core does in a cycle. It is active when no traced stall holds it.
enum class Activity : uint8_t {
  Active,
  Vector,
  LockStall,
  StreamStall,
  MemoryStall,
  CascadeStall
};
constexpr unsigned activityCount = 6;

/// How the cycles of some stretch of a unit's time were spent.
struct Usage {
  /// Without those that overruns lost.
  uint64_t cycles = 0;
  std::array<uint64_t, slotCount> slotCycles = {};
  /// Spans; in event-pc mode, events.
  std::array<uint64_t, slotCount> slotCounts = {};
  /// Nothing where the events that would tell were not traced.
  std::array<std::optional<uint64_t>, activityCount> activities = {};

  std::optional<uint64_t> cyclesOf(Activity activity) const {
    return activities[static_cast<unsigned>(activity)];
  }
  /// From 0 to 1.
  double share(uint64_t part) const {
    return cycles == 0
               ? 0
               : static_cast<double>(part) / static_cast<double>(cycles);
  }
};

struct CallSummary {
  /// Whole calls only.
  uint64_t count = 0;
  uint64_t totalCycles = 0;
  uint64_t minimum = 0;
  /// The lower of the two in the middle, if their number is even.
  uint64_t median = 0;
  uint64_t maximum = 0;
  BrokenCalls broken;
  /// From the start of the first whole call to the end of the last, which
  /// leaves out the wait for the host.
  Usage during;
};

struct UnitSummary {
  const Unit *unit = nullptr;
  Outcome outcome;
  Usage usage;
  /// Nothing unless the unit `marksCalls`.
  std::optional<CallSummary> calls;

  uint64_t lostCycles() const { return outcome.cycles - usage.cycles; }
  /// Those that the design names, or that were ever asserted.
  std::vector<unsigned> slotsInUse() const;
};

struct Summary {
  const Capture *capture = nullptr;
  /// In the capture's order.
  std::vector<UnitSummary> units;
  /// The capture's own, and what its frames add: overruns, damage, early ends.
  std::vector<std::string> warnings;
};

/// The result refers to `capture`.
Summary summarize(const Capture &capture);

/// One sentence on what limits the design, or on what would tell.
std::string explainBottleneck(const Summary &summary);

/// "12.5%".
std::string percent(double share);

/// Whether the slot counts the cycles in which a port moves a word.
bool isPortRunning(const SlotSetup &slot);

} // namespace tileproof::trace

#endif
