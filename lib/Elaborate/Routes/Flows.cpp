#include "Elaborate/Routes/Flows.h"

#include "Dialect/IR/RouteOps.h"
#include "Dialect/IR/ShorthandOps.h"
#include "Elaborate/Steps.h"

using namespace mlir;

namespace tileproof {
namespace {

Hop::Match matchOf(int8_t id, int8_t mask = packetIds - 1) {
  return {static_cast<uint8_t>(id) % packetIds,
          static_cast<uint8_t>(mask) % packetIds};
}

template <typename Op>
Junction portOf(Elaboration &work, Op op) {
  return junctionOf(work.tileOf(op.getTile()), op.getBundle(), op.getChannel());
}

void read(Elaboration &work, aie::PacketFlowOp flow) {
  for (auto dest : flow.getOps<aie::PacketDestOp>())
    for (auto source : flow.getOps<aie::PacketSourceOp>())
      addPacketFlow(
          work, portOf(work, source), portOf(work, dest),
          matchOf(flow.getID(), flow.getMask().value_or(packetIds - 1)),
          idOf(flow), flow.getKeepPktHeader());
}

void read(Elaboration &work, aiex::BroadcastPacketOp source) {
  for (auto id : source.getOps<aiex::BroadcastIdOp>())
    for (auto dest : id.getOps<aiex::BroadcastDestOp>())
      addPacketFlow(work, portOf(work, source), portOf(work, dest),
                    matchOf(id.getID()), idOf(dest));
}

} // namespace

Junction junctionOf(const Port &port) {
  if (port.kind == Port::Outside)
    return {port.tile, Bundle::South, port.number};
  return {port.tile, port.kind == Port::Core ? Bundle::Core : Bundle::DMA,
          port.number};
}

Junction junctionOf(Coord tile, aie::WireBundle bundle, int64_t channel) {
  // What is outside the switch is reached through its South ports.
  return {tile, aie::bundleOf(bundle).value_or(Bundle::South),
          static_cast<uint32_t>(channel)};
}

bool dropsHeader(const Junction &output, std::optional<bool> keepsHeader) {
  return !keepsHeader.value_or(
      output.bundle != Bundle::DMA &&
      (output.tile.row != 0 || output.bundle != Bundle::South));
}

void addFlow(Elaboration &work, const Junction &from, const Junction &to,
             OpId at) {
  auto [driver, fresh] = work.drivers.try_emplace(to, from, at);
  if (fresh)
    work.configuration.switches.flows[from].push_back({at, to});
  else if (driver->second.first != from)
    work.error(Rule::PortDrivenTwice, at,
               cat("this flow ends at ", to,
                   ", but a port takes only one circuit"))
        .note(driver->second.second, "this flow ends there too");
}

void addPacketFlow(Elaboration &work, const Junction &from, const Junction &to,
                   Hop::Match match, OpId at, std::optional<bool> keepsHeader) {
  for (uint32_t id = 0; id < packetIds; ++id)
    work.packetIdsTaken |= uint32_t{match.takes(id)} << id;
  // Which arbiters a router would share is not known, but the last one is.
  work.configuration.switches.flows[from].push_back(
      {at,
       to,
       match,
       {cat("the arbiter in front of ", to), at},
       dropsHeader(to, keepsHeader)});
}

PacketHeader takePacketId(Elaboration &work, aie::PacketInfoAttr wanted) {
  // Ids need differ only on one port, so they may go round again.
  if (work.packetIdsTaken == UINT32_MAX)
    work.packetIdsTaken = 0;
  PacketHeader header = {
      static_cast<uint32_t>(std::countr_one(work.packetIdsTaken))};
  if (wanted)
    header = {wanted.getPktId().value_or(header.id) % packetIds,
              wanted.getPktType()};
  work.packetIdsTaken |= 1U << header.id;
  return header;
}

void readFlows(Elaboration &work) {
  for (Operation &op : work.design.device.getOps()) {
    if (auto flow = dyn_cast<aie::FlowOp>(op))
      addFlow(work,
              junctionOf(work.tileOf(flow.getSource()), flow.getSourceBundle(),
                         flow.getSourceChannel()),
              junctionOf(work.tileOf(flow.getDest()), flow.getDestBundle(),
                         flow.getDestChannel()),
              idOf(flow));
    else if (auto packets = dyn_cast<aie::PacketFlowOp>(op))
      read(work, packets);
    else if (auto broadcast = dyn_cast<aiex::BroadcastPacketOp>(op))
      read(work, broadcast);
    else if (auto multicast = dyn_cast<aiex::MulticastOp>(op))
      for (auto dest : multicast.getOps<aiex::MultiDestOp>())
        addFlow(work, portOf(work, multicast), portOf(work, dest), idOf(dest));
  }
}

} // namespace tileproof
