// The packet flows that `aiecc --generate-ctrl-pkt-overlay` adds: from each
// column's shim to the control port of each of its tiles.

#include "Dialect/IR/RouteOps.h"
#include "Elaborate/Routes/Flows.h"
#include "Elaborate/Steps.h"

using namespace mlir;

namespace tileproof {
namespace {

struct ControlFlow {
  Port channel;
  Coord tile;
  uint32_t id;
};

uint32_t controllerId(const Elaboration &work, Coord tile) {
  constexpr auto idsOfSixRows =
      std::to_array<uint32_t>({15, 26, 27, 29, 30, 31});
  for (auto [value, place] : work.tiles)
    if (auto own = value.getDefiningOp()->getAttrOfType<aie::PacketInfoAttr>(
            "controller_id");
        own && own.getPktId() && place == tile)
      return *own.getPktId() % packetIds;
  return std::cmp_greater(work.device.rows, idsOfSixRows.size())
             ? tile.row
             : idsOfSixRows[tile.row];
}

/// A column's flows go up to its highest tile. A column between the design's
/// has them up to the highest of all.
std::vector<ControlFlow> planOverlay(const Elaboration &work) {
  auto needed =
      work.design.device->getAttrOfType<BoolAttr>("needs_ctrl_pkt_overlay");
  if (work.tiles.empty() || !work.device.architecture->countingLocks ||
      (needed && !needed.getValue()))
    return {};
  std::map<int32_t, int32_t> tops;
  int32_t highest = 0;
  for (Coord tile : llvm::make_second_range(work.tiles)) {
    tops[tile.column] = std::max(tops[tile.column], tile.row);
    highest = std::max(highest, tile.row);
  }
  std::vector<ControlFlow> flows;
  for (int32_t column :
       llvm::seq_inclusive(tops.begin()->first, tops.rbegin()->first)) {
    if (work.device.kindOf({column, 0}) != TileKind::Shim)
      continue;
    for (int32_t row : llvm::seq_inclusive(
             0, tops.try_emplace(column, highest).first->second))
      flows.push_back({{{column, 0},
                        Port::Dma,
                        Direction::MM2S,
                        row >= work.device.rows / 2},
                       {column, row},
                       controllerId(work, {column, row})});
  }
  return flows;
}

void addControlFlow(Elaboration &work, const ControlFlow &flow, OpId at) {
  addPacketFlow(work, junctionOf(flow.channel),
                {flow.tile, Bundle::TileControl, 0}, {flow.id}, at,
                /*keepsHeader=*/true);
}

/// The packets that sequences send from shims, and a BD that sends each.
std::map<std::pair<Port, uint32_t>, OpId> packetsSent(const Design &design) {
  std::map<std::pair<Port, uint32_t>, OpId> sent;
  for (const Sequence *sequence : design.allSequences()) {
    std::map<std::pair<Coord, uint32_t>, const BufferDescriptor *> withHeader;
    for (const Instruction &each : sequence->instructions) {
      if (std::holds_alternative<Load>(each.action))
        break;
      if (const auto *write = std::get_if<WriteDescriptor>(&each.action)) {
        if (write->descriptor.packet)
          withHeader[{write->tile, write->number}] = &write->descriptor;
        else
          withHeader.erase({write->tile, write->number});
      } else if (const auto *push = std::get_if<Push>(&each.action)) {
        if (auto bd =
                withHeader.find({push->channel.tile, push->firstDescriptor});
            bd != withHeader.end())
          sent.try_emplace({push->channel, bd->second->packet->id},
                           bd->second->at);
      }
    }
  }
  return sent;
}

} // namespace

void addControlOverlay(Elaboration &work) {
  // A design that is routed has been through the compiler, flag and all.
  if (!work.compilers.choice.flags.controlOverlay ||
      !work.design.device.getOps<aie::SwitchboxOp>().empty())
    return;
  std::set<Port> refused;
  for (const ControlFlow &flow : planOverlay(work)) {
    std::vector<Hop> &hops =
        work.configuration.switches.flows[junctionOf(flow.channel)];
    auto circuit =
        std::ranges::find_if(hops, [](const Hop &hop) { return !hop.match; });
    if (circuit != hops.end() && refused.insert(flow.channel).second)
      work.error(
          Rule::FlowsUnroutable, circuit->at,
          cat("this circuit takes ", flow.channel,
              ", which --generate-ctrl-pkt-overlay needs for the control "
              "packets of tile ",
              flow.tile, "; send it as packets"));
    else if (circuit == hops.end() && llvm::none_of(hops, [&](const Hop &hop) {
               return hop.match->takes(flow.id) && hop.output.tile == flow.tile;
             }))
      addControlFlow(work, flow, idOf(work.design.device));
  }
}

void assumeControlOverlay(Elaboration &work) {
  Configuration &configuration = work.configuration;
  auto sent = packetsSent(work.design);
  if (sent.empty() || !configuration.switches.registers.empty())
    return;
  bool isAssumed = false;
  for (const ControlFlow &flow : planOverlay(work)) {
    auto sender = sent.find({flow.channel, flow.id});
    if (sender == sent.end() ||
        llvm::any_of(configuration.wiring.routes, [&](const Route &route) {
          return route.source == flow.channel &&
                 route.packetId.value_or(flow.id) == flow.id;
        }))
      continue;
    addControlFlow(work, flow, sender->second);
    if (!std::exchange(isAssumed, true))
      work.design.warnings.add(
          Rule::CompilerDependent, sender->second,
          cat("packet ", flow.id, " has a route, to the control port of tile ",
              flow.tile,
              ", only if aiecc gets --generate-ctrl-pkt-overlay; "
              "give tileproof that option too"));
  }
  if (isAssumed)
    configuration.wiring = traceRoutes(work.device, configuration.switches);
}

} // namespace tileproof
