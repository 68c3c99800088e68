#include "Elaborate/SwitchGraph.h"

#include "Dialect/RouteOps.h"

using namespace mlir;

namespace tileproof {
namespace {

Hop::Match matchOf(int8_t id, int8_t mask) {
  return {static_cast<uint8_t>(id), static_cast<uint8_t>(mask) % packetIds};
}

class GraphReader {
public:
  explicit GraphReader(Elaboration &work) : work(work) {}

  void read(aie::FlowOp flow);
  void read(aie::PacketFlowOp flow);
  void readSwitch(Coord tile, Region &settings, bool isMux);

  SwitchGraph graph;

private:
  Junction portOf(Value tile, aie::WireBundle bundle, int64_t channel) {
    return {work.tileOf(tile), bundle, static_cast<int32_t>(channel)};
  }
  uint32_t arbiter(const std::string &name, Position at);
  void readRules(Coord tile, aie::PacketRulesOp rules);

  Elaboration &work;
  std::map<Junction, std::pair<Junction, Position>> drivers;
  llvm::StringMap<uint32_t> arbiters;
};

uint32_t GraphReader::arbiter(const std::string &name, Position at) {
  std::vector<Arbiter> &all = work.configuration.arbiters;
  auto [slot, fresh] = arbiters.try_emplace(name, all.size());
  if (fresh)
    all.push_back({name, at});
  return slot->second;
}

void GraphReader::read(aie::FlowOp flow) {
  Junction from =
      portOf(flow.getSource(), flow.getSourceBundle(), flow.getSourceChannel());
  Junction to =
      portOf(flow.getDest(), flow.getDestBundle(), flow.getDestChannel());
  auto [driver, fresh] = drivers.try_emplace(to, from, positionOf(flow));
  if (fresh)
    graph[from].push_back({positionOf(flow), to, /*byFlow=*/true});
  else if (driver->second.first != from)
    work.error(Rule::PortDrivenTwice, positionOf(flow),
               cat("this flow ends at ", to,
                   ", but a port takes only one circuit"))
        .note(driver->second.second, "this flow ends there too");
}

void GraphReader::read(aie::PacketFlowOp flow) {
  Hop hop = {positionOf(flow), {}, /*byFlow=*/true};
  hop.match = matchOf(flow.getID(), flow.getMask().value_or(packetIds - 1));
  hop.keepsHeader = flow.getKeepPktHeader();
  for (auto dest : flow.getOps<aie::PacketDestOp>()) {
    hop.output = portOf(dest.getTile(), dest.getBundle(), dest.getChannel());
    // Which arbiters a router would share is not known, but the last one is.
    hop.arbiter = arbiter(cat("the arbiter in front of ", hop.output), hop.at);
    for (auto source : flow.getOps<aie::PacketSourceOp>())
      graph[portOf(source.getTile(), source.getBundle(), source.getChannel())]
          .push_back(hop);
  }
}

void GraphReader::readRules(Coord tile, aie::PacketRulesOp rules) {
  std::vector<Hop> &hops =
      graph[{tile, rules.getSourceBundle(), rules.getSourceChannel()}];
  for (auto [index, rule] :
       llvm::enumerate(rules.getOps<aie::PacketRuleOp>())) {
    auto select = rule.getAmsel().getDefiningOp<aie::AmselOp>();
    if (!select)
      continue;
    Hop hop = {.at = positionOf(rule),
               .output = {},
               .match = matchOf(rule.getValue(), rule.getMask()),
               .rule = static_cast<uint32_t>(index)};
    hop.arbiter =
        arbiter(cat("arbiter ", int{select.getArbiterID()}, " of tile ", tile),
                positionOf(select));
    auto same = [&](Value value) {
      auto other = value.getDefiningOp<aie::AmselOp>();
      return other && other.getArbiterID() == select.getArbiterID() &&
             other.getMsel() == select.getMsel();
    };
    for (auto master : rules->getParentRegion()->getOps<aie::MasterSetOp>())
      if (llvm::any_of(master.getAmsels(), same)) {
        hop.output = {tile, master.getDestBundle(), master.getDestChannel()};
        hop.keepsHeader = master.getKeepPktHeader();
        hops.push_back(hop);
      }
  }
}

void GraphReader::readSwitch(Coord tile, Region &settings, bool isMux) {
  for (auto op : settings.getOps<aie::ConnectOp>())
    graph[{tile, op.getSourceBundle(), op.getSourceChannel(), isMux}].push_back(
        {positionOf(op),
         {tile, op.getDestBundle(), op.getDestChannel(), isMux}});
  for (auto rules : settings.getOps<aie::PacketRulesOp>())
    readRules(tile, rules);
}

} // namespace

void appendText(std::string &text, const Junction &port) {
  text += cat(aie::stringifyWireBundle(port.bundle), " ", port.channel,
              " of tile ", port.tile);
}

SwitchGraph readSwitches(Elaboration &work) {
  GraphReader reader(work);
  for (Operation &op : work.design.device.getOps()) {
    if (auto flow = dyn_cast<aie::FlowOp>(op))
      reader.read(flow);
    else if (auto packets = dyn_cast<aie::PacketFlowOp>(op))
      reader.read(packets);
    else if (isa<aie::SwitchboxOp, aie::ShimMuxOp>(op))
      reader.readSwitch(work.tileOf(op.getOperand(0)), op.getRegion(0),
                        isa<aie::ShimMuxOp>(op));
    else if (auto shim = dyn_cast<aie::ShimSwitchboxOp>(op))
      reader.readSwitch({shim.getCol(), 0}, shim.getConnections(), false);
  }
  return std::move(reader.graph);
}

} // namespace tileproof
