// When each hardware event is asserted in a predicted run. Registers count with
// the last value that the host gave them.

#ifndef TILEPROOF_ANALYSIS_TIMING_SIGNALS_H
#define TILEPROOF_ANALYSIS_TIMING_SIGNALS_H

#include "Analysis/Timing/Profile.h"
#include "Trace/Readers.h"
#include "Trace/Registers.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tileproof {

/// In order; none is empty, and no two touch.
using Signal = std::vector<trace::Interval>;

/// A counter that starts over could otherwise fill the memory.
constexpr size_t mostPulses = size_t{1} << 22;

class Signals {
public:
  /// Nothing is asserted from `end` on.
  Signals(const Profile &profile, uint64_t end);

  const Signal &of(trace::UnitId unit, uint32_t event);
  /// Nothing if the host has not written that register.
  std::optional<uint32_t> field(trace::UnitId unit, UnitField kind,
                                unsigned index = 0) const;
  /// The signal of the event that a field names.
  const Signal &named(trace::UnitId unit, UnitField kind, unsigned index = 0);

  uint64_t timerAt(trace::UnitId unit, uint64_t cycle);
  /// Its count at the end, if it is set up in the cycle `from`.
  uint64_t counter(trace::UnitId unit, unsigned index, uint64_t from = 0);

  /// The events that were asked for and are never asserted here, because the
  /// model does not know when they would be.
  std::set<std::string> unmodelled;
  /// Those that have more than `mostPulses`, and so lack their later ones.
  std::set<std::string> cutShort;

private:
  using Test = llvm::function_ref<bool(const Profile::Span &)>;

  std::optional<Signal> compute(trace::UnitId unit, llvm::StringRef name);
  std::optional<Signal> ofCore(Coord tile, llvm::StringRef name) const;
  std::optional<Signal> ofChannel(trace::UnitId unit,
                                  llvm::StringRef name) const;
  std::optional<Signal> ofPort(trace::UnitId unit, llvm::StringRef what,
                               unsigned slot) const;
  std::optional<Signal> ofLock(Coord tile, llvm::StringRef name) const;
  Signal ofBroadcast(trace::UnitId unit, unsigned line);
  Signal ofCombo(trace::UnitId unit, unsigned index);
  Signal ofEdge(trace::UnitId unit, unsigned index);
  /// Gives the count at the end. With `reached`, it notes each time that the
  /// count reaches its threshold, and stops after `mostPulses` of those.
  uint64_t count(trace::UnitId unit, unsigned index, Signal *reached,
                 uint64_t from = 0);
  Signal during(const Port &port, Test test) const;
  Signal marks(const Port &port, Profile::Mark::Kind kind,
               std::optional<uint64_t> number = {}) const;

  const Profile &profile;
  const Architecture &architecture;
  uint64_t end;
  trace::Registers registers;
  std::set<Coord> writtenTiles;
  std::map<std::pair<trace::UnitId, uint32_t>, Signal> known;
};

} // namespace tileproof

#endif
