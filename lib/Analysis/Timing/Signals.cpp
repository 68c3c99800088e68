#include "Analysis/Timing/Signals.h"

#include "Analysis/Timing/Costs.h"
#include "Target/SwitchPorts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <cmath>

namespace tileproof {
namespace {

using llvm::StringRef;
using trace::Interval;
using trace::UnitId;
using trace::UnitKind;
using Mark = Profile::Mark;
using Span = Profile::Span;
using State = Profile::State;

uint64_t cycleOf(double time) { return std::llround(time); }
Interval pulseAt(double time) { return {cycleOf(time), cycleOf(time) + 1}; }

Signal tidy(Signal intervals, uint64_t end) {
  std::ranges::sort(intervals, {}, &Interval::start);
  Signal signal;
  for (Interval each : intervals) {
    each.end = std::min(each.end, end);
    if (each.start >= each.end)
      continue;
    if (!signal.empty() && each.start <= signal.back().end)
      signal.back().end = std::max(signal.back().end, each.end);
    else
      signal.push_back(each);
  }
  return signal;
}

Signal inverse(const Signal &signal, uint64_t end) {
  Signal gaps;
  uint64_t from = 0;
  for (Interval each : signal)
    gaps.push_back({std::exchange(from, each.end), each.start});
  gaps.push_back({from, end});
  return tidy(gaps, end);
}

Signal either(Signal a, const Signal &b, uint64_t end) {
  llvm::append_range(a, b);
  return tidy(std::move(a), end);
}

/// The first cycle from `from` on in which it is asserted.
uint64_t next(const Signal &signal, uint64_t from) {
  auto found = std::ranges::upper_bound(signal, from, {}, &Interval::end);
  return found == signal.end() ? UINT64_MAX : std::max(from, found->start);
}

/// The number in a name that has one, such as "BROADCAST_A_3".
unsigned numberIn(StringRef name) {
  unsigned number = 0;
  name.drop_until(llvm::isDigit).consumeInteger(10, number);
  return number;
}

} // namespace

Signals::Signals(const Profile &profile, uint64_t end)
    : profile(profile), architecture(*profile.device->architecture), end(end) {
  for (const Profile::Write &write : profile.writes) {
    registers.write(write.address.tile, write.address.offset, write.value,
                    write.mask);
    writtenTiles.insert(write.address.tile);
  }
}

std::optional<uint32_t> Signals::field(UnitId unit, UnitField kind,
                                       unsigned index) const {
  auto place = findField(architecture, unit.kind, kind, index);
  return place ? registers.get(unit.tile, *place) : std::nullopt;
}

const Signal &Signals::named(UnitId unit, UnitField kind, unsigned index) {
  return of(unit, field(unit, kind, index).value_or(0));
}

Signal Signals::during(const Port &port, Test test) const {
  Signal signal;
  for (const Profile::Lane &lane : profile.lanes)
    if (lane.port == port)
      for (const Span &span : lane.spans)
        if (test(span))
          signal.push_back({cycleOf(span.begin), cycleOf(span.end)});
  return tidy(std::move(signal), end);
}

Signal Signals::marks(const Port &port, Mark::Kind kind,
                      std::optional<uint64_t> number) const {
  Signal signal;
  for (const Profile::Lane &lane : profile.lanes)
    if (lane.port == port)
      for (const Mark &mark : lane.marks)
        if (mark.kind == kind && mark.number == number.value_or(mark.number))
          signal.push_back(pulseAt(mark.time));
  return signal;
}

std::optional<Signal> Signals::ofCore(Coord tile, StringRef name) const {
  Port core = {tile, Port::Core};
  if (auto stall = llvm::StringSwitch<std::optional<State>>(name)
                       .Case("LOCK_STALL", State::AwaitingLock)
                       .Case("STREAM_STALL", State::AwaitingStream)
                       .Case("CASCADE_STALL", State::AwaitingCascade)
                       .Default(std::nullopt))
    return during(core, [&](const Span &span) { return span.state == stall; });
  if (name == "ACTIVE" || name == "DISABLED") {
    Signal active = during(
        core, [](const Span &span) { return span.state != State::Idle; });
    return name == "ACTIVE" ? active : inverse(active, end);
  }
  if (name == "INSTR_LOCK_ACQUIRE_REQ")
    return marks(core, Mark::AcquireRequest);
  if (name == "INSTR_LOCK_RELEASE_REQ")
    return marks(core, Mark::Release);
  if (!name.starts_with("INSTR_EVENT_"))
    return std::nullopt;
  // A kernel is taken to raise event 0 as it begins, and event 1 as it ends.
  Signal signal = marks(core, Mark::Event, numberIn(name));
  for (const Profile::Lane &lane : profile.lanes)
    if (lane.port == core)
      for (const Span &span : lane.spans)
        for (uint64_t i = 0; i < span.calls && signal.size() < mostPulses;
             ++i) {
          double each =
              (span.end - span.begin) / static_cast<double>(span.calls);
          if (profile.raisers.at(numberIn(name))
                  .contains(profile.kernels[span.kernel]))
            signal.push_back(pulseAt(span.begin +
                                     each * static_cast<double>(i) +
                                     (numberIn(name) == 0 ? 0 : each - 1)));
        }
  return signal;
}

std::optional<Signal> Signals::ofChannel(UnitId unit, StringRef name) const {
  Port port = {unit.tile};
  if (name.consume_front("DMA_MM2S_"))
    port.direction = Direction::MM2S;
  else if (!name.consume_front("DMA_S2MM_"))
    return std::nullopt;
  auto [number, what] = name.split('_');
  port.number = numberIn(number);
  if (number.starts_with("SEL"))
    port.number = field(unit, UnitField::SelectedChannel,
                        port.number + (port.sends() ? 2 : 0))
                      .value_or(0);
  if (auto kind = llvm::StringSwitch<std::optional<Mark::Kind>>(what)
                      .Case("START_TASK", Mark::TaskStart)
                      .Cases({"FINISHED_TASK", "GO_TO_IDLE"}, Mark::TaskEnd)
                      .Case("START_BD", Mark::DescriptorStart)
                      .Case("FINISHED_BD", Mark::DescriptorEnd)
                      .Default(std::nullopt))
    return marks(port, *kind);
  if (!what.starts_with("STALLED_LOCK") && !what.starts_with("STREAM_"))
    return std::nullopt;
  State state =
      what.starts_with("STREAM_") ? State::AwaitingStream : State::AwaitingLock;
  return during(port, [&](const Span &span) { return span.state == state; });
}

std::optional<Signal> Signals::ofPort(UnitId unit, StringRef what,
                                      unsigned slot) const {
  TileKind kind = profile.device->kindOf(unit.tile);
  bool master = field(unit, UnitField::PortIsMaster, slot).value_or(0) != 0;
  std::optional<SwitchPort> chosen =
      portAt(architecture, kind,
             field(unit, UnitField::PortIndex, slot).value_or(0), master);
  std::optional<uint32_t> channel =
      chosen ? dmaChannelAt(kind, *chosen) : std::nullopt;
  if (!channel)
    return std::nullopt;
  Port port = {unit.tile, Port::Dma, master ? Direction::S2MM : Direction::MM2S,
               *channel};
  Signal running = during(
      port, [](const Span &span) { return span.state == State::Moving; });
  if (what.starts_with("RUNNING"))
    return running;
  // Whether words stand in front of a receiver is not kept.
  if (master)
    return std::nullopt;
  if (what.starts_with("TLAST"))
    return marks(port, Mark::DescriptorEnd);
  Signal stalled = during(port, [](const Span &span) {
    return span.state == State::AwaitingStream;
  });
  return what.starts_with("STALLED")
             ? stalled
             : inverse(either(running, stalled, end), end);
}

std::optional<Signal> Signals::ofLock(Coord tile, StringRef name) const {
  if (name.contains("SEL") || name.contains("EQ") || name.ends_with("_GE"))
    return std::nullopt;
  Mark::Kind kind = name.contains("_REL") ? Mark::Release : Mark::Acquire;
  LockId lock = lockIdOf(*profile.device, tile, numberIn(name));
  Signal signal;
  for (const Profile::Lane &lane : profile.lanes)
    for (const Mark &mark : lane.marks)
      if (mark.kind == kind && mark.number == lock)
        signal.push_back(pulseAt(mark.time));
  return signal;
}

Signal Signals::ofBroadcast(UnitId unit, unsigned line) {
  const Costs &costs = costsOf(architecture);
  Signal signal;
  for (Coord tile : writtenTiles)
    for (UnitKind kind : unitsOf(profile.device->kindOf(tile))) {
      uint64_t delay = cycleOf(
          costs.broadcastUp * std::abs(tile.row - unit.tile.row) +
          costs.broadcastAcross * std::abs(tile.column - unit.tile.column));
      for (Interval each : named({tile, kind}, UnitField::BroadcastEvent, line))
        signal.push_back({each.start + delay, each.end + delay});
    }
  return signal;
}

Signal Signals::ofCombo(UnitId unit, unsigned index) {
  auto input = [&](unsigned side) {
    return index < 2 ? named(unit, UnitField::ComboInput, 2 * index + side)
                     : ofCombo(unit, side);
  };
  // Bit 0 negates the second input, and bit 1 makes the AND an OR.
  uint32_t logic = field(unit, UnitField::ComboLogic, index).value_or(0);
  Signal second = (logic & 1) != 0 ? inverse(input(1), end) : input(1);
  if ((logic & 2) != 0)
    return either(input(0), second, end);
  return inverse(either(inverse(input(0), end), inverse(second, end), end),
                 end);
}

Signal Signals::ofEdge(UnitId unit, unsigned index) {
  bool rising = field(unit, UnitField::EdgeRising, index).value_or(0) != 0;
  bool falling = field(unit, UnitField::EdgeFalling, index).value_or(0) != 0;
  Signal signal;
  for (Interval each : named(unit, UnitField::EdgeEvent, index)) {
    if (rising)
      signal.push_back({each.start, each.start + 1});
    if (falling)
      signal.push_back({each.end, each.end + 1});
  }
  return signal;
}

uint64_t Signals::count(UnitId unit, unsigned index, Signal *reached,
                        uint64_t from) {
  const Signal &starts = named(unit, UnitField::CounterStart, index);
  const Signal &stops = named(unit, UnitField::CounterStop, index);
  uint64_t threshold =
      field(unit, UnitField::CounterThreshold, index).value_or(0);
  uint32_t reset = field(unit, UnitField::CounterReset, index).value_or(0);
  std::span<const std::string> names = eventNames(architecture, unit.kind);
  bool startsOver = reset < names.size() && threshold > 0 &&
                    StringRef(names[reset]).starts_with("PERF_CNT") &&
                    numberIn(names[reset]) == index;
  const Signal &resets = of(unit, startsOver ? 0 : reset);
  // With one event for both, it counts the cycles in which that is asserted.
  bool sameEvent = &starts == &stops;
  uint64_t value = 0;
  bool running = false;
  for (uint64_t at = from;
       at < end && (!reached || reached->size() < mostPulses);) {
    uint64_t change = next(running ? stops : starts, at + running);
    if (sameEvent && running)
      change = std::ranges::upper_bound(starts, at, {}, &Interval::end)->end;
    uint64_t zeroed = next(resets, at + 1);
    uint64_t full =
        running && value < threshold ? at + threshold - value : UINT64_MAX;
    uint64_t until = std::min({change, zeroed, full, end});
    value += running ? until - at : 0;
    if (until == full && reached)
      reached->push_back({until, until + 1});
    if (until == zeroed || (until == full && startsOver))
      value = 0;
    // A start in the cycle of a stop is not a new one.
    at = until + (until == change && running);
    running ^= until == change;
    // Whole periods leave the count as it is.
    if (uint64_t last = std::min(change, end);
        !reached && startsOver && until == full && at < last)
      at += (last - 1 - at) / threshold * threshold;
  }
  return value;
}

uint64_t Signals::counter(UnitId unit, unsigned index, uint64_t from) {
  return count(unit, index, nullptr, from);
}

uint64_t Signals::timerAt(UnitId unit, uint64_t cycle) {
  const Signal &resets = named(unit, UnitField::TimerResetEvent);
  auto after = std::ranges::lower_bound(resets, cycle, {}, &Interval::start);
  return after == resets.begin()
             ? cycle
             : cycle - std::min(cycle, std::prev(after)->end);
}

std::optional<Signal> Signals::compute(UnitId unit, StringRef name) {
  if (name == "NONE" || name.starts_with("USER_EVENT"))
    return Signal();
  if (name == "TRUE")
    return Signal{{0, end}};
  if (name.starts_with("BROADCAST"))
    return ofBroadcast(unit, numberIn(name));
  if (name.starts_with("COMBO_EVENT") && numberIn(name) < 3)
    return ofCombo(unit, numberIn(name));
  if (name.starts_with("EDGE_DETECTION"))
    return ofEdge(unit, numberIn(name));
  if (name.starts_with("PERF_CNT")) {
    Signal reached;
    count(unit, numberIn(name), &reached);
    return reached;
  }
  if (name.consume_front("PORT_"))
    return ofPort(unit, name, numberIn(name));
  if (unit.kind == UnitKind::Core)
    return ofCore(unit.tile, name);
  if (name.starts_with("LOCK_") && llvm::any_of(name, llvm::isDigit))
    return ofLock(unit.tile, name);
  return ofChannel(unit, name);
}

const Signal &Signals::of(UnitId unit, uint32_t event) {
  // An event that feeds itself finds that it is never asserted.
  auto [slot, fresh] = known.try_emplace({unit, event});
  std::span<const std::string> names = eventNames(architecture, unit.kind);
  if (!fresh || event == 0 || event >= names.size() || names[event].empty())
    return slot->second;
  std::optional<Signal> computed = compute(unit, names[event]);
  if (!computed)
    unmodelled.insert(names[event]);
  else if (computed->size() >= mostPulses)
    cutShort.insert(names[event]);
  Signal signal = std::move(computed).value_or(Signal());
  auto generate =
      *findField(architecture, unit.kind, UnitField::GeneratedEvent);
  for (const Profile::Write &write : profile.writes)
    if (write.address.tile == unit.tile &&
        write.address.offset == generate.address && write.value == event)
      signal.push_back(pulseAt(write.time));
  return slot->second = tidy(std::move(signal), end);
}

} // namespace tileproof
