// Reads the frames of one unit, in each of the three modes.

#ifndef TILEPROOF_TRACE_READERS_H
#define TILEPROOF_TRACE_READERS_H

#include "Trace/Capture.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tileproof::trace {

/// The cycles from `start` up to `end`. A unit's start frame is cycle 0.
struct Interval {
  uint64_t start = 0;
  uint64_t end = 0;

  uint64_t cycles() const { return end - start; }
  bool operator==(const Interval &) const = default;
};

/// What a unit's frames say besides its events.
struct Outcome {
  /// The last cycle accounted for. Event-time mode only.
  uint64_t cycles = 0;
  size_t overruns = 0;
  /// The cycles that each overrun lost. Event-time mode only.
  std::vector<Interval> gaps;
  /// Whether the last frame is a stop frame.
  bool stopped = false;
  /// The word from which nothing could be trusted, and why.
  std::optional<size_t> damagedWord;
  std::string_view damage;
  /// Words that hold an execution frame whose meaning is not public.
  size_t undecodedWords = 0;
};

/// The slots of `mask`, and no others, are asserted in `count` cycles that are
/// `period` apart. In the cycles between, none is.
struct Pulses {
  uint64_t first = 0;
  uint32_t period = 1;
  uint16_t count = 1;
  uint8_t mask = 0;
  /// Marks an overrun, with an empty mask.
  bool gap = false;

  uint64_t last() const { return first + uint64_t{period} * (count - 1); }
};

/// A count for each combination of slots.
struct ByMask : std::array<uint64_t, 1U << slotCount> {
  template <typename Predicate>
  uint64_t sum(Predicate takes) const {
    uint64_t total = 0;
    for (unsigned mask = 0; mask < size(); ++mask)
      total += takes(mask) ? (*this)[mask] : 0;
    return total;
  }
  uint64_t withAny(unsigned slots) const {
    return sum([&](unsigned mask) { return (mask & slots) != 0; });
  }
};

struct Tally {
  /// By the slots that are asserted in a cycle.
  ByMask cycles = {};
  /// By those of them that were not in the cycle before.
  ByMask rises = {};
};

/// Reads a unit in event-time mode, a batch at a time.
class PulseReader {
public:
  explicit PulseReader(const Unit &unit) : unit(unit) {}

  /// Empty at the end. A batch holds until the next call.
  llvm::ArrayRef<Pulses> next();
  /// Adds up all that is left, of which no train of pulses may cross an end of
  /// `window`. That is quicker than reading it in batches.
  Tally tally(Interval window);
  /// Complete at the end.
  Outcome &outcome();

private:
  bool atEnd() const;
  /// Calls `take(pulses, continuing)` for each frame, even if its count is 0.
  /// `continuing` are the slots that were asserted in the cycle before its
  /// first.
  template <typename Take>
  void readPacket(Take take);
  /// Takes the timer of a restart frame. Returns false if it cannot be right.
  bool restart(uint64_t timer);

  const Unit &unit;
  size_t nextPacket = 0;
  std::array<Pulses, 512> batch;
  /// What a repeat frame would repeat.
  uint32_t lastPeriod = 1;
  uint32_t lastMask = 0;
  /// The slots that are asserted in the cycle `now`.
  uint32_t asserted = 0;
  uint64_t now = 0;
  /// The idle cycles that the last stop frame gave.
  uint32_t idleAtStop = 0;
  std::optional<uint64_t> startTimer;
  bool timerWasReset = false;
  Outcome result;
};

/// Reads a unit in event-pc mode: the slots of `mask` were asserted at `pc`,
/// `count` times in a row.
Outcome readPcEvents(
    const Unit &unit,
    llvm::function_ref<void(uint8_t mask, uint32_t pc, uint32_t count)> visit);

enum class Step : uint8_t { Start, Jump, Taken, NotTaken, NotDecoded };

/// Reads a unit in execution mode. The first two kinds of step have a pc.
Outcome readExecution(
    const Unit &unit,
    llvm::function_ref<void(Step step, std::optional<uint32_t> pc)> visit);

/// Reads a unit in any mode, and passes over its events.
Outcome readOutcome(const Unit &unit);

} // namespace tileproof::trace

#endif
