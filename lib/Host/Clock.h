// Timers, performance counters and events' status, as the timing model has
// them.

#ifndef TILEPROOF_HOST_CLOCK_H
#define TILEPROOF_HOST_CLOCK_H

#include "Analysis/Timing/TimingModel.h"
#include "Trace/Registers.h"

namespace tileproof {

class Clock {
public:
  /// The timing model must have been told of an array.
  explicit Clock(TimingModel &timingModel) : timingModel(timingModel) {}

  /// Lets the host catch up with the array, and reach a register.
  void tick();
  /// The same without catching up, so that what it starts in a row overlaps.
  void tickAtOnce();
  /// Drops what has happened so far, unless a counter may need it.
  void forget();

  void write(TileAddress address, uint32_t value, uint32_t mask);
  /// Nothing for a register that time does not change.
  std::optional<uint32_t> read(TileAddress address);

  /// The events that counters have asked for, and that the model never raises.
  std::set<std::string> unmodelled;
  /// Whether a counter has been read past the end of the timeline.
  bool hasCountedTooLong = false;

private:
  struct Counter {
    /// Its count when it was last set up, and that cycle.
    uint32_t base = 0;
    uint64_t since = 0;
  };

  uint64_t now() const;
  uint32_t count(Coord tile, EventModule module, unsigned index);

  TimingModel &timingModel;
  trace::Registers written;
  std::map<std::tuple<Coord, EventModule, unsigned>, Counter> counters;
};

} // namespace tileproof

#endif
