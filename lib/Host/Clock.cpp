#include "Host/Clock.h"

#include "Analysis/Timing/Signals.h"
#include "Target/UnitRegisters.h"

#include <cmath>

namespace tileproof {
namespace {

constexpr uint32_t wordBits = 32;

/// The bits of one word of the status: which events have occurred.
uint32_t statusWord(Signals signals, trace::UnitId unit, uint32_t word) {
  uint32_t bits = 0;
  for (uint32_t bit = 0; bit < wordBits; ++bit)
    if (!signals.of(unit, word * wordBits + bit).empty())
      bits |= 1U << bit;
  return bits;
}

} // namespace

uint64_t Clock::now() const { return std::llround(timingModel.hostTime()); }

void Clock::tick() {
  timingModel.advanceHost(timingModel.latest());
  tickAtOnce();
}

void Clock::tickAtOnce() {
  timingModel.advanceHost(
      timingModel.hostTime() +
      costsOf(*timingModel.profile.device->architecture).write);
}

void Clock::forget() {
  if (counters.empty())
    timingModel.clearTimeline();
}

uint32_t Clock::count(Coord tile, EventModule module, unsigned index) {
  auto found = counters.find({tile, module, index});
  if (found == counters.end())
    return 0;
  Signals signals(timingModel.profile, now());
  uint64_t more = signals.counter({tile, module}, index, found->second.since);
  unmodelled.merge(signals.unmodelled);
  hasCountedTooLong |= timingModel.profile.timelineEnd < timingModel.hostTime();
  return found->second.base + more;
}

void Clock::write(TileAddress address, uint32_t value, uint32_t mask) {
  const TargetModel &device = *timingModel.profile.device;
  for (EventModule module : unitsOf(device.kindOf(address.tile)))
    for (UnitField kind : {UnitField::CounterStart, UnitField::CounterStop,
                           UnitField::CounterValue})
      for (unsigned index = 0;
           auto field = findField(*device.architecture, module, kind, index);
           ++index) {
        if (field->address != address.offset || (field->mask() & mask) == 0)
          continue;
        uint32_t next = (value & field->mask()) >> field->shift;
        if (kind == UnitField::CounterValue)
          counters[{address.tile, module, index}] = {next, now()};
        else if (written.get(address.tile, *field).value_or(0) != next)
          counters[{address.tile, module, index}] = {
              count(address.tile, module, index), now()};
      }
  written.write(address.tile, address.offset, value, mask);
  timingModel.noteWrite({address, {value}, mask});
}

std::optional<uint32_t> Clock::read(TileAddress address) {
  const TargetModel &device = *timingModel.profile.device;
  auto [tile, offset] = address;
  for (EventModule module : unitsOf(device.kindOf(tile))) {
    auto indexIn = [&](UnitField kind) -> std::optional<unsigned> {
      for (unsigned index = 0;
           auto field = findField(*device.architecture, module, kind, index);
           ++index)
        if (field->address == offset)
          return index;
      return std::nullopt;
    };
    if (std::optional<unsigned> half = indexIn(UnitField::Timer))
      return Signals(timingModel.profile, now())
                 .timerAt({tile, module}, now()) >>
             *half * wordBits;
    if (std::optional<unsigned> index = indexIn(UnitField::CounterValue))
      return count(tile, module, *index);
    if (std::optional<unsigned> word = indexIn(UnitField::EventStatus))
      return statusWord({timingModel.profile, now()}, {tile, module}, *word);
  }
  return std::nullopt;
}

} // namespace tileproof
