#include "Analysis/Hazards/TraceUnits.h"

#include "Support/Wording.h"
#include "Target/UnitRegisters.h"
#include "Trace/Setup.h"

#include <set>

namespace tileproof {
namespace {

using trace::UnitId;

constexpr uint32_t broadcastLines = 16;

Port portOf(UnitId unit) {
  return {unit.tile, Port::Trace, Direction::MM2S,
          unit.kind == EventModule::Mem ? 1U : 0U};
}

/// Nothing unless the words cover the field.
std::optional<uint32_t> valueIn(const Architecture &architecture,
                                const WriteWords &write, EventModule unit,
                                UnitField kind, unsigned index = 0) {
  auto field = findField(architecture, unit, kind, index);
  if (!field || (field->mask() & write.mask) == 0)
    return std::nullopt;
  uint32_t word = (field->address - write.first.offset) / wordBytes;
  if (word >= write.words.size())
    return std::nullopt;
  return (write.words[word] & write.mask & field->mask()) >> field->shift;
}

/// Each value that the host gives a field of a unit, and where it first does.
using Values = std::map<UnitId, std::map<uint32_t, OpId>>;

Values valuesOf(const HostActions &host, UnitField kind, unsigned index = 0) {
  const TargetModel &device = *host.configuration.device;
  Values values;
  host.forEach<WriteWords>([&](const WriteWords &write, OpId at) {
    Coord tile = write.first.tile;
    for (EventModule unit : unitsOf(device.kindOf(tile)))
      if (auto value = valueIn(*device.architecture, write, unit, kind, index))
        values[{tile, unit}].try_emplace(*value, at);
  });
  return values;
}

/// Event 0 never happens.
Values eventsOf(const HostActions &host, UnitField kind, unsigned index = 0) {
  Values values = valuesOf(host, kind, index);
  for (auto &[unit, events] : values)
    events.erase(0);
  std::erase_if(values, [](const auto &each) { return each.second.empty(); });
  return values;
}

/// A control packet may write any register.
bool takesControlPackets(const Configuration &configuration) {
  return std::ranges::any_of(
      configuration.wiring.routes, [](const Route &route) {
        return std::ranges::any_of(route.sinks, [](const Route::Sink &sink) {
          return sink.port.kind == Port::Control;
        });
      });
}

bool changesSwitches(const HostActions &host) {
  bool changes = false;
  host.forEach<WriteWords>([&](const WriteWords &write, OpId) {
    auto place = RegisterMap(*host.configuration.device, write.first.tile)
                     .locate(write.first.offset);
    Register kind = place ? place->block->kind : Register::BufferDescriptor;
    changes |= kind == Register::SwitchOutput ||
               kind == Register::SwitchInput || kind == Register::SwitchRules ||
               kind == Register::ShimMux;
  });
  return changes;
}

std::optional<Finding> checkRoute(const HostActions &host, UnitId unit,
                                  uint32_t id, OpId at) {
  const Route *own = nullptr;
  const Route *other = nullptr;
  for (const Route &route : host.configuration.wiring.routes)
    if (route.source == portOf(unit))
      (route.packetId.value_or(id) == id ? own : other) = &route;
  std::string start =
      cat("the host receives nothing of the trace of ", unit, ": ");
  if (!own && other)
    return Finding(Rule::TraceSilent, at,
                   cat(start, "no route takes its packets, which have id ", id))
        .note(other->at, cat("this route takes id ", *other->packetId));
  if (!own)
    return Finding(Rule::TraceSilent, at,
                   cat(start, "no route leads from its trace port"));
  bool received = std::ranges::any_of(own->sinks, [](const Route::Sink &sink) {
    return sink.port.kind != Port::Dma;
  });
  host.forEach<Push>([&](const Push &push, OpId) {
    received |=
        std::ranges::count(own->sinks, push.channel, &Route::Sink::port) > 0;
  });
  if (received || own->sinks.empty())
    return std::nullopt;
  return Finding(
             Rule::TraceSilent, at,
             cat(start, "no transfer is started on ", own->sinks.front().port))
      .note(own->at, "its route leads there");
}

class Events {
public:
  explicit Events(const HostActions &host)
      : host(host), architecture(*host.configuration.device->architecture),
        generated(eventsOf(host, UnitField::GeneratedEvent)) {}

  std::string nameOf(UnitId unit, uint32_t event) const {
    std::span<const std::string> names = eventNames(architecture, unit.kind);
    return event < names.size() ? names[event] : "";
  }

  /// Only a write raises a user event, and only a unit's event a broadcast. Any
  /// other may happen by itself.
  bool mayHappen(UnitId unit, uint32_t event) {
    if (generated[unit].contains(event))
      return true;
    for (uint32_t line = 0; line < broadcastLines; ++line)
      if (broadcastEvent(architecture, unit.kind, line) == event)
        return isRaised(line);
    return !nameOf(unit, event).starts_with("USER_EVENT_");
  }

private:
  bool isRaised(uint32_t line) {
    // A line that only feeds itself is not raised.
    auto [known, fresh] = lines.try_emplace(line, false);
    if (fresh)
      for (const auto &[unit, events] :
           eventsOf(host, UnitField::BroadcastEvent, line))
        for (const auto &[event, at] : events)
          known->second = known->second || mayHappen(unit, event);
    return known->second;
  }

  const HostActions &host;
  const Architecture &architecture;
  Values generated;
  std::map<uint32_t, bool> lines;
};

} // namespace

bool startsTrace(const TargetModel &device,
                 std::span<const Instruction> instructions, const Port &port) {
  return std::ranges::any_of(instructions, [&](const Instruction &each) {
    const auto *write = std::get_if<WriteWords>(&each.action);
    return write && write->first.tile == port.tile &&
           std::ranges::any_of(unitsOf(device.kindOf(port.tile)),
                               [&](EventModule unit) {
                                 return portOf({port.tile, unit}) == port &&
                                        valueIn(*device.architecture, *write,
                                                unit, UnitField::StartEvent)
                                                .value_or(0) != 0;
                               });
  });
}

void findUnroutedTraces(const HostActions &host, FindingList &report) {
  Values starts = eventsOf(host, UnitField::StartEvent);
  if (starts.empty() || takesControlPackets(host.configuration) ||
      changesSwitches(host))
    return;
  Values ids = valuesOf(host, UnitField::PacketId);
  for (const auto &[unit, events] : starts) {
    if (ids[unit].empty())
      ids[unit].emplace(0, events.begin()->second);
    // A register may be cleared before it is set.
    if (ids[unit].size() > 1)
      ids[unit].erase(0);
    for (const auto &[id, at] : ids[unit])
      if (std::optional<Finding> finding = checkRoute(host, unit, id, at))
        report.add(std::move(*finding));
  }
}

void findUnstartedTraces(const HostActions &host, FindingList &report) {
  Values starts = eventsOf(host, UnitField::StartEvent);
  if (takesControlPackets(host.configuration))
    return;
  for (const auto &[unit, events] : eventsOf(host, UnitField::SlotEvent))
    if (!starts.contains(unit))
      report.add(Rule::TraceSilent, events.begin()->second,
                 cat("the trace of ", unit,
                     " has events to record, but none that starts it"));
  if (starts.empty())
    return;
  Events all(host);
  for (const auto &[unit, events] : starts)
    for (const auto &[event, at] : events)
      if (!all.mayHappen(unit, event))
        report.add(Rule::TraceSilent, at,
                   cat("the trace of ", unit, " starts on ",
                       all.nameOf(unit, event), ", which nothing raises"));
}

} // namespace tileproof
