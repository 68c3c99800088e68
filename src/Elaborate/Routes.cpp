// Follows each sending port through the switches to its receivers, and joins
// the cascades.

#include "Elaborate/Steps.h"
#include "Elaborate/SwitchGraph.h"

using namespace mlir;

namespace tileproof {
namespace {

using aie::WireBundle;

/// The port that a switch's port is to the rest of the model, if it is one.
std::optional<Port> endOf(const Junction &port, Direction direction) {
  auto number = static_cast<uint32_t>(port.channel);
  switch (port.bundle) {
  case WireBundle::DMA:
    return Port{port.tile, Port::Dma, direction, number};
  case WireBundle::Core:
    return Port{port.tile, Port::Core, direction, number};
  case WireBundle::TileControl:
    return Port{port.tile, Port::Control, direction, number};
  case WireBundle::Trace:
    return Port{port.tile, Port::Trace, direction, number};
  default:
    return std::nullopt;
  }
}

/// The input that an output is wired to.
Junction wiredTo(const Junction &output) {
  auto [column, row] = output.tile;
  switch (output.bundle) {
  case WireBundle::North:
    return {output.onMux ? output.tile : Coord{column, row + 1},
            WireBundle::South, output.channel};
  case WireBundle::South:
    return {row == 0 ? output.tile : Coord{column, row - 1}, WireBundle::North,
            output.channel, /*onMux=*/row == 0};
  case WireBundle::East:
    return {{column + 1, row}, WireBundle::West, output.channel};
  case WireBundle::West:
    return {{column - 1, row}, WireBundle::East, output.channel};
  default:
    return output;
  }
}

/// Collects the route of one source, for a circuit or for one packet id.
class Tracer {
public:
  Tracer(const Elaboration &work, const SwitchGraph &graph, Port source,
         std::optional<uint32_t> id, bool flowsFirst)
      : route{{}, source, {}}, work(work), graph(graph), id(id),
        flowsFirst(flowsFirst) {}

  void enter(const Junction &input, uint32_t hops);
  Route finish();

  Route route;
  bool meetsRules = false;

private:
  std::vector<const Hop *> hopsFrom(const Junction &input, bool byFlow);

  const Elaboration &work;
  const SwitchGraph &graph;
  std::optional<uint32_t> id;
  bool flowsFirst;
  std::set<Junction> seen;
  uint32_t farthest = 0;
  uint32_t fifoPorts = 0;
  /// What the last packet-switched output does.
  bool dropsHeader = false;
};

std::vector<const Hop *> Tracer::hopsFrom(const Junction &input, bool byFlow) {
  std::vector<const Hop *> taken;
  auto all = graph.find(input);
  if (all == graph.end())
    return taken;
  for (const Hop &hop : all->second) {
    if (hop.byFlow != byFlow)
      continue;
    meetsRules |= hop.match.has_value();
    if (!hop.match || (id && ((*id ^ hop.match->id) & hop.match->mask) == 0 &&
                       (taken.empty() || taken.front()->rule == hop.rule)))
      taken.push_back(&hop);
  }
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
    if (hop->arbiter && !llvm::is_contained(route.arbiters, *hop->arbiter))
      route.arbiters.push_back(*hop->arbiter);
    const Junction &output = hop->output;
    uint32_t far = hops + distance(input.tile, output.tile);
    bool leavesArray =
        output.tile.row == 0 && output.bundle == WireBundle::South;
    if (hop->match && (leavesArray || output.bundle == WireBundle::DMA))
      dropsHeader = !hop->keepsHeader.value_or(false);
    else if (hop->match)
      dropsHeader = !hop->keepsHeader.value_or(true);

    Junction next = wiredTo(output);
    if (std::optional<Port> sink = endOf(output, Direction::S2MM)) {
      route.sinks.push_back({*sink, !dropsHeader});
      farthest = std::max(farthest, far);
    } else if (output.bundle == WireBundle::PLIO ||
               output.bundle == WireBundle::NOC ||
               (leavesArray && !graph.contains(next))) {
      route.sinks.push_back({{output.tile, Port::Outside, Direction::S2MM,
                              static_cast<uint32_t>(output.channel)}});
    } else {
      fifoPorts += output.bundle == WireBundle::FIFO;
      enter(next, far + distance(output.tile, next.tile));
    }
  }
}

Route Tracer::finish() {
  route.packetId = id;
  // Packets share buffers on their way, as the branches of a broadcast do.
  route.slack = streamSlack(*work.device.architecture, farthest,
                            id || route.sinks.size() > 1, fifoPorts);
  return route;
}

void traceSource(Elaboration &work, const SwitchGraph &graph,
                 const Junction &start, const Port &source) {
  // A routed design may keep the flows that it was routed from.
  auto trace = [&](std::optional<uint32_t> id, bool &meetsRules) {
    for (bool flowsFirst : {false, true}) {
      Tracer tracer(work, graph, source, id, flowsFirst);
      Junction onMux = start;
      onMux.onMux = true;
      tracer.enter(!flowsFirst && graph.contains(onMux) ? onMux : start, 0);
      meetsRules |= tracer.meetsRules;
      if (!tracer.route.sinks.empty())
        return std::optional(tracer.finish());
    }
    return std::optional<Route>();
  };
  bool packets = false;
  if (std::optional<Route> circuit = trace(std::nullopt, packets);
      circuit && !packets)
    work.configuration.routes.push_back(std::move(*circuit));
  for (uint32_t id = 0; packets && id < packetIds; ++id)
    if (std::optional<Route> route = trace(id, packets))
      work.configuration.routes.push_back(std::move(*route));
}

struct CascadeSides {
  bool fromWest = false;
  bool toEast = false;
  Position at = {};
};

void joinCascades(Elaboration &work) {
  const Device &device = work.device;
  std::map<Coord, CascadeSides> sides;
  for (Operation &op : work.design.device.getOps()) {
    if (auto flow = dyn_cast<aie::CascadeFlowOp>(op)) {
      Coord from = work.tileOf(flow.getSourceTile());
      Coord to = work.tileOf(flow.getDestTile());
      if (distance(from, to) != 1 && work.placedTiles)
        work.gap(flow, "a placement that makes these cores neighbours");
      sides[from].toEast = sides[to].fromWest = from.row == to.row;
      sides[from].at = sides[to].at = positionOf(flow);
    } else if (auto set = dyn_cast<aie::ConfigureCascadeOp>(op)) {
      sides[work.tileOf(set.getTile())] = {
          set.getInputDir() == aie::CascadeDir::West,
          set.getOutputDir() == aie::CascadeDir::East, positionOf(set)};
    } else if (auto core = dyn_cast<aie::CoreOp>(op)) {
      core.walk([&](aie::PutCascadeOp) { sides[work.tileOf(core.getTile())]; });
    }
  }
  for (const auto &[from, side] : sides) {
    Coord to = device.cascadeSuccessor(from, side.toEast);
    auto other = sides.find(to);
    bool fromWest = other != sides.end() && other->second.fromWest;
    if (!device.contains(to) || device.kindOf(to) != TileKind::Core ||
        (!device.architecture->alternatingRows && fromWest != side.toEast))
      continue;
    uint32_t words =
        cascadeDepth * device.architecture->cascadeBytes / wordBytes;
    work.configuration.routes.push_back(
        {.at = side.at,
         .source = {from, Port::Cascade, Direction::MM2S},
         .sinks = {{{to, Port::Cascade, Direction::S2MM}}},
         .slack = {words, words}});
  }
}

} // namespace

void connectStreams(Elaboration &work) {
  SwitchGraph graph = readSwitches(work);
  std::set<Junction> starts;
  for (const auto &[input, hops] : graph) {
    Junction start = input;
    start.onMux = false;
    if (!starts.insert(start).second)
      continue;
    if (std::optional<Port> source = endOf(start, Direction::MM2S))
      traceSource(work, graph, start, *source);
  }
  joinCascades(work);
  for (const Route &route : work.configuration.routes)
    if (route.sinks.front().port.kind == Port::Control)
      work.gap(work.design.device, "control packets");
}

} // namespace tileproof
