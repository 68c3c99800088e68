// Finds kernel calls: from a kernel's event0() to its event1().

#include "Trace/Calls.h"

namespace tileproof::trace {
namespace {

constexpr std::string_view beginEvent = "INSTR_EVENT_0";
constexpr std::string_view endEvent = "INSTR_EVENT_1";

} // namespace

bool marksCalls(const Unit &unit) {
  return unit.mode == Mode::EventTime && unit.setup.slotsOf(beginEvent) &&
         unit.setup.slotsOf(endEvent);
}

BrokenCalls forEachCall(const Unit &unit,
                        llvm::function_ref<void(Interval, uint64_t)> visit) {
  uint8_t beginSlots = unit.setup.slotsOf(beginEvent);
  uint8_t endSlots = unit.setup.slotsOf(endEvent);
  BrokenCalls broken;
  std::optional<uint64_t> begun;
  bool gapSinceMarker = false;

  auto mark = [&](const Pulses &pulses) {
    bool begins = pulses.mask & beginSlots;
    bool ends = pulses.mask & endSlots;
    if (begun && ends && !gapSinceMarker)
      visit({*begun, pulses.first}, 1);
    else if (begun || ends)
      ++(gapSinceMarker ? broken.atGaps : broken.loneMarkers);

    uint64_t repeats = pulses.count - 1;
    if (!begins || !ends)
      broken.loneMarkers += repeats;
    else if (repeats > 0)
      visit({pulses.first, pulses.first + pulses.period}, repeats);
    begun = begins ? std::optional(pulses.last()) : std::nullopt;
    gapSinceMarker = false;
  };

  PulseReader reader(unit);
  for (auto batch = reader.next(); !batch.empty(); batch = reader.next()) {
    for (const Pulses &pulses : batch) {
      gapSinceMarker |= pulses.gap;
      if (pulses.mask & (beginSlots | endSlots))
        mark(pulses);
    }
  }
  if (begun)
    ++(gapSinceMarker || !reader.outcome().stopped ? broken.atGaps
                                                   : broken.loneMarkers);
  return broken;
}

} // namespace tileproof::trace
