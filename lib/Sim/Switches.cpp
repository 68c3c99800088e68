#include "Sim/Switches.h"

#include "Support/Wording.h"
#include "Target/Registers.h"
#include "Target/SwitchRules.h"

#include <algorithm>
#include <set>
#include <utility>

namespace tileproof {
namespace {

using Graph = std::map<Junction, std::vector<Hop>>;

/// The port that a switch's port is to the rest of the model, if it is one.
std::optional<Port> endOf(const Junction &port, Direction direction) {
  switch (port.bundle) {
  case Bundle::DMA:
    return Port{port.tile, Port::Dma, direction, port.channel};
  case Bundle::Core:
    return Port{port.tile, Port::Core, direction, port.channel};
  case Bundle::TileControl:
    return Port{port.tile, Port::Control, direction, port.channel};
  case Bundle::Trace:
    return Port{port.tile, Port::Trace, direction, port.channel};
  default:
    return std::nullopt;
  }
}

/// The input that an output is wired to.
Junction wiredTo(const Junction &output) {
  auto [column, row] = output.tile;
  switch (output.bundle) {
  case Bundle::North:
    return {{column, row + 1}, Bundle::South, output.channel};
  case Bundle::South:
    return {{column, row - 1}, Bundle::North, output.channel};
  case Bundle::East:
    return {{column + 1, row}, Bundle::West, output.channel};
  case Bundle::West:
    return {{column - 1, row}, Bundle::East, output.channel};
  default:
    return output;
  }
}

/// Reads the switches' registers.
class Settings {
public:
  Settings(const TargetModel &device, const Switches &switches);

  /// The DMA channel that the mux joins to a South port of a shim's switch.
  std::optional<Junction> dmaBehind(const Junction &port, bool output) const;

  /// The hops of one input's rules stand in the rules' order.
  Graph hops;
  /// For each hop by a rule, which rule of its input that is.
  std::map<Junction, std::vector<uint32_t>> rules;

private:
  struct Setting : RegisterWords {
    OpId at;
  };

  Setting read(Coord tile, Register kind, uint32_t unit, uint32_t word = 0,
               Direction direction = Direction::S2MM) const;
  Junction portOf(Coord tile, uint32_t index, bool output) const;
  void readInput(Coord tile, uint32_t input);

  const TargetModel &device;
  const Switches &switches;
};

Settings::Settings(const TargetModel &device, const Switches &switches)
    : device(device), switches(switches) {
  for (const auto &[address, word] : switches.registers)
    if (auto place = RegisterMap(device, address.first).locate(address.second);
        place && place->block->kind == Register::SwitchInput)
      readInput(address.first, place->unit);
}

Settings::Setting Settings::read(Coord tile, Register kind, uint32_t unit,
                                 uint32_t word, Direction direction) const {
  const RegisterBlock *block = RegisterMap(device, tile).find(kind, direction);
  auto found =
      switches.registers.find({tile, block->offsetOf(unit) + word * wordBytes});
  Switches::Word kept =
      found == switches.registers.end() ? Switches::Word{} : found->second;
  return {{block, unit, {kept.value}}, kept.at};
}

Junction Settings::portOf(Coord tile, uint32_t index, bool output) const {
  SwitchPort port =
      *portAt(*device.architecture, device.kindOf(tile), index, output);
  return {tile, port.bundle, port.channel};
}

void Settings::readInput(Coord tile, uint32_t input) {
  Setting own = read(tile, Register::SwitchInput, input);
  if (!own.get(Field::Enable))
    return;
  Junction from = portOf(tile, input, false);
  bool packets = own.get(Field::Packets) != 0;
  uint32_t outputs =
      RegisterMap(device, tile).find(Register::SwitchOutput)->count;
  for (uint32_t slot = 0; slot < (packets ? rulesPerInput : 1); ++slot) {
    Setting rule = read(tile, Register::SwitchRules, input, slot);
    for (uint32_t index = 0; index < outputs; ++index) {
      Setting output = read(tile, Register::SwitchOutput, index);
      if (!output.get(Field::Enable) ||
          output.get(Field::Packets) != own.get(Field::Packets))
        continue;
      Junction to = portOf(tile, index, true);
      uint32_t arbiter = rule.get(Field::Arbiter);
      if (!packets && output.get(Field::Source) == input) {
        hops[from].push_back({output.at, to});
      } else if (packets && rule.get(Field::Enable) &&
                 output.get(Field::Arbiter) == arbiter &&
                 (output.get(Field::Selects) >> rule.get(Field::Select) & 1)) {
        hops[from].push_back(
            {rule.at,
             to,
             Hop::Match{rule.get(Field::PacketId), rule.get(Field::Mask)},
             {cat("arbiter ", arbiter, " of tile ", tile), output.at},
             output.get(Field::DropHeader) != 0});
        rules[from].push_back(slot);
      }
    }
  }
}

std::optional<Junction> Settings::dmaBehind(const Junction &port,
                                            bool output) const {
  if (port.bundle != Bundle::South)
    return std::nullopt;
  std::optional<uint32_t> channel = dmaChannelAt(
      device.kindOf(port.tile), {port.bundle, port.channel, output});
  if (!channel || read(port.tile, Register::ShimMux, *channel, 0,
                       output ? Direction::S2MM : Direction::MM2S)
                          .get(Field::Value) != muxToDma)
    return std::nullopt;
  return Junction{port.tile, Bundle::DMA, *channel};
}

/// Collects the route of one source, for a circuit or for one packet id.
class Tracer {
public:
  Tracer(const Settings &settings, const Graph &flows,
         std::optional<uint32_t> id, bool flowsFirst)
      : settings(settings), flows(flows), id(id), flowsFirst(flowsFirst) {}

  void enter(const Junction &input, uint32_t hops);

  Route route = {};
  std::vector<const Arbiter *> arbiters;
  bool meetsRules = false;
  bool followsFlows = false;
  uint32_t farthest = 0;
  uint32_t fifoPorts = 0;

private:
  std::vector<const Hop *> hopsFrom(const Junction &input, bool byFlow);

  const Settings &settings;
  const Graph &flows;
  std::optional<uint32_t> id;
  bool flowsFirst;
  std::set<Junction> seen;
  /// What the last packet-switched output does.
  bool dropsHeader = false;
};

std::vector<const Hop *> Tracer::hopsFrom(const Junction &input, bool byFlow) {
  std::vector<const Hop *> taken;
  const Graph &graph = byFlow ? flows : settings.hops;
  auto all = graph.find(input);
  if (all == graph.end())
    return taken;
  // Of the rules of one input, only the first that matches counts.
  std::optional<uint32_t> firstRule;
  for (size_t i = 0; i < all->second.size(); ++i) {
    const Hop &hop = all->second[i];
    meetsRules |= hop.match.has_value();
    if (hop.match && !(id && hop.match->takes(*id)))
      continue;
    uint32_t rule = hop.match && !byFlow ? settings.rules.at(input)[i] : 0;
    firstRule = firstRule.value_or(rule);
    if (rule == firstRule)
      taken.push_back(&hop);
  }
  followsFlows |= byFlow && !taken.empty();
  return taken;
}

void Tracer::enter(const Junction &input, uint32_t hops) {
  if (!seen.insert(input).second)
    return;
  std::vector<const Hop *> taken = hopsFrom(input, flowsFirst);
  if (taken.empty())
    taken = hopsFrom(input, !flowsFirst);
  for (const Hop *hop : taken) {
    if (!route.at)
      route.at = hop->at;
    if (hop->match) {
      arbiters.push_back(&hop->arbiter);
      dropsHeader = hop->dropsHeader;
    }
    Junction output =
        settings.dmaBehind(hop->output, true).value_or(hop->output);
    uint32_t far = hops + distance(input.tile, output.tile);
    if (std::optional<Port> sink = endOf(output, Direction::S2MM)) {
      route.sinks.push_back({*sink, !dropsHeader});
      farthest = std::max(farthest, far);
    } else if (output.tile.row == 0 && output.bundle == Bundle::South) {
      route.sinks.push_back(
          {{output.tile, Port::Outside, Direction::S2MM, output.channel}});
    } else {
      fifoPorts += output.bundle == Bundle::FIFO;
      Junction next = wiredTo(output);
      enter(next, far + distance(output.tile, next.tile));
    }
  }
}

class Router {
public:
  Router(const TargetModel &device, const Switches &switches)
      : device(device), switches(switches), settings(device, switches) {}

  Wiring run();

private:
  /// A shim's channel enters the switches at another port than its flows name.
  struct Start {
    Junction ofFlows;
    Junction ofSwitches;
  };

  /// Adds the route if there is one, and tells whether packets are routed here.
  bool trace(const Port &source, const Start &start,
             std::optional<uint32_t> id);
  void joinCascades();

  const TargetModel &device;
  const Switches &switches;
  Settings settings;
  Wiring wiring;
  std::map<std::string, uint32_t> arbiterNumbers;
};

bool Router::trace(const Port &source, const Start &start,
                   std::optional<uint32_t> id) {
  bool packets = false;
  // A routed design may keep the flows that it was routed from.
  for (bool flowsFirst : {false, true}) {
    Tracer tracer(settings, switches.flows, id, flowsFirst);
    tracer.enter(flowsFirst ? start.ofFlows : start.ofSwitches, 0);
    packets |= tracer.meetsRules;
    Route &route = tracer.route;
    if (route.sinks.empty())
      continue;
    if (packets && !id)
      break;
    route.source = source;
    route.packetId = id;
    // Packets share buffers on their way, as the branches of a broadcast do.
    route.buffering =
        bufferingBounds(*device.architecture, tracer.farthest,
                        id || route.sinks.size() > 1, tracer.fifoPorts);
    for (const Arbiter *arbiter : tracer.arbiters) {
      auto [slot, fresh] =
          arbiterNumbers.try_emplace(arbiter->name, wiring.arbiters.size());
      if (fresh)
        wiring.arbiters.push_back(*arbiter);
      if (std::ranges::count(route.arbiters, slot->second) == 0)
        route.arbiters.push_back(slot->second);
    }
    wiring.followsFlows |= tracer.followsFlows;
    wiring.routes.push_back(std::move(route));
    break;
  }
  return packets;
}

void Router::joinCascades() {
  for (const auto &[from, side] : switches.cascades) {
    Coord to = device.cascadeSuccessor(from, side.toEast);
    auto other = switches.cascades.find(to);
    bool fromWest = other != switches.cascades.end() && other->second.fromWest;
    if (!device.contains(to) || device.kindOf(to) != TileKind::Core ||
        (!device.architecture->alternatingRows && fromWest != side.toEast))
      continue;
    uint32_t words =
        cascadeDepth * device.architecture->cascadeBytes / wordBytes;
    wiring.routes.push_back({.at = side.at,
                             .source = {from, Port::Cascade, Direction::MM2S},
                             .sinks = {{{to, Port::Cascade, Direction::S2MM}}},
                             .buffering = {words, words}});
  }
}

Wiring Router::run() {
  std::map<Port, Start> starts;
  for (const Graph *graph : {&switches.flows, &std::as_const(settings).hops})
    for (const auto &[input, hops] : *graph) {
      Junction origin = settings.dmaBehind(input, false).value_or(input);
      if (std::optional<Port> source = endOf(origin, Direction::MM2S))
        if (origin != input || !starts.contains(*source))
          starts[*source] = {origin, input};
    }
  for (const auto &[source, start] : starts)
    if (trace(source, start, std::nullopt))
      for (uint32_t id = 0; id < packetIds; ++id)
        trace(source, start, id);
  joinCascades();
  return std::move(wiring);
}

} // namespace

void appendText(std::string &text, const Junction &port) {
  text += cat(nameOf(port.bundle), " ", port.channel, " of tile ", port.tile);
}

Wiring traceRoutes(const TargetModel &device, const Switches &switches) {
  return Router(device, switches).run();
}

} // namespace tileproof
