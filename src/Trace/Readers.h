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

/// Reads a unit in event-time mode, a batch at a time.
class PulseReader {
public:
  explicit PulseReader(const Unit &unit) : unit(unit) {}

  /// Empty at the end. A batch holds until the next call.
  llvm::ArrayRef<Pulses> next();
  /// Complete at the end.
  Outcome &outcome() { return result; }

private:
  void readPacket(size_t header);
  /// Takes the timer of a start frame. Returns false if it cannot be right.
  bool start(uint64_t timer);

  const Unit &unit;
  size_t nextPacket = 0;
  std::array<Pulses, 512> batch;
  size_t batchSize = 0;
  /// What a repeat frame would repeat.
  uint32_t lastPeriod = 1;
  uint32_t lastMask = 0;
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
