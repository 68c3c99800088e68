// The rules of flows and switches. Whether the routes join up is a question
// about the whole design.

#include "Dialect/Verify/Rules.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::rules {

namespace {

/// A port as an op names it.
struct NamedPort {
  bool isOutput;
  WireBundle bundle;
  int32_t channel;

  std::string text() const {
    return cat(isOutput ? "output " : "input ", stringifyWireBundle(bundle),
               " : ", channel);
  }
  SwitchPort inSwitch() const {
    return {*bundleOf(bundle), static_cast<uint32_t>(channel), isOutput};
  }
};

} // namespace

template <typename Op>
static NamedPort inputOf(Op op) {
  return {false, op.getSourceBundle(), op.getSourceChannel()};
}

template <typename Op>
static NamedPort outputOf(Op op) {
  return {true, op.getDestBundle(), op.getDestChannel()};
}

static bool hasPort(const TileInfo &tile, NamedPort port) {
  return bundleOf(port.bundle) &&
         portIndex(*tile.device->architecture, tile.kind, port.inSwitch());
}

static bool checkSwitchPort(Checker &check, Operation *op, const TileInfo &tile,
                            NamedPort port) {
  if (!hasPort(tile, port))
    check.error(op, "the switch of ", describe(tile), " has no ", port.text());
  else if (tile.coord() &&
           facesEdge(check.device, *tile.coord(), port.inSwitch().bundle))
    check.error(op, port.text(), " of ", describe(tile),
                " faces the edge of the array");
  else
    return true;
  return false;
}

/// A flow may end behind a shim's multiplexer as well as at a switch.
static void checkFlowEnd(Checker &check, Operation *op, Value value,
                         NamedPort port) {
  std::optional<TileInfo> tile = check.tile(op, value);
  if (!tile || !check.strict)
    return;
  bool isShim = tile->limits().memoryBytes == 0;
  if (port.bundle == WireBundle::DMA)
    checkChannelNumber(check, op, *tile, port.channel);
  else if (!hasPort(*tile, port) && (bundleOf(port.bundle) || !isShim))
    check.error(op, describe(*tile), " has no ", port.text());
}

static void checkOp(Checker &check, FlowOp op) {
  checkFlowEnd(check, op, op.getSource(), inputOf(op));
  checkFlowEnd(check, op, op.getDest(), outputOf(op));
  for (Value tile : op.getViaTiles())
    check.tile(op, tile);
}

template <typename... Allowed>
static void checkHoldsOnly(Checker &check, Operation *op) {
  for (Operation &each : op->getRegion(0).getOps())
    if (check.usable(&each) && !isa<Allowed..., EndOp>(each))
      check.fatal(&each, nameOf(&each), " cannot be inside ", nameOf(op));
}

static void checkOp(Checker &check, PacketFlowOp op) {
  checkHoldsOnly<PacketSourceOp, PacketDestOp>(check, op);
  if (op.getPorts().getOps<PacketSourceOp>().empty())
    check.error(op, "a packet flow needs an aie.packet_source");
  else if (op.getPorts().getOps<PacketDestOp>().empty())
    check.error(op, "a packet flow needs an aie.packet_dest");
  if (check.strict)
    checkPacket(check, op, 0, static_cast<uint8_t>(op.getID()));
  for (Value tile : op.getViaTiles())
    check.tile(op, tile);
}

/// Checks what a switch and a multiplexer share, and returns their tile.
static std::optional<TileInfo> checkInterconnect(Checker &check,
                                                 Operation *op) {
  std::optional<TileInfo> tile = check.tile(op, op->getOperand(0));
  if (!tile)
    return std::nullopt;
  if (check.strict && !tile->coord())
    check.fatal(op, nameOf(op), " needs a tile whose place is known");
  else if (Operation *other = check.claim(
               op, cat(nameOf(op), check.identify(op->getOperand(0))));
           other &&
           (check.strict || (isa<SwitchboxOp>(op) &&
                             other->getOperand(0) == op->getOperand(0))))
    check.error(op, describe(*tile), " can have only one ", nameOf(op))
        .note(idOf(other), "the other is here")
        .note(idOf(op->getOperand(0).getLoc()), "the tile is defined here");
  return check.usable(op) ? tile : std::nullopt;
}

static Operation *claimPort(Checker &check, Operation *op, NamedPort port) {
  return check.claim(op, cat(port.text(), " ",
                             reinterpret_cast<uintptr_t>(op->getParentOp())));
}

static void claimOutput(Checker &check, Operation *op, NamedPort port) {
  if (Operation *other = claimPort(check, op, port))
    check.error(Rule::PortDrivenTwice, op, port.text(), " is driven twice")
        .note(idOf(other), "the other driver is here");
}

static void claimInput(Checker &check, Operation *op, NamedPort port) {
  Operation *other = claimPort(check, op, port);
  if (other &&
      (isa<PacketRulesOp>(op) || (check.strict && isa<PacketRulesOp>(other))))
    check
        .error(op, port.text(),
               " can have one set of packet rules, or circuits, and not more")
        .note(idOf(other), "it is used here too");
}

/// The tile of the switchbox that holds `op`, if it is in one.
static std::optional<TileInfo> switchOf(Operation *op) {
  auto box = dyn_cast<SwitchboxOp>(op->getParentOp());
  return box ? tileInfo(box.getTile()) : std::nullopt;
}

static void checkJoin(Checker &check, Operation *op, const TileInfo &tile,
                      NamedPort input, NamedPort output) {
  if (!mayJoin(*check.device.architecture, tile.kind, input.inSwitch(),
               output.inSwitch()))
    check.error(op, "the switch of ", describe(tile), " cannot join ",
                input.text(), " to ", output.text());
}

static void checkOp(Checker &check, ConnectOp op) {
  if (std::optional<TileInfo> tile = switchOf(op)) {
    if (!checkSwitchPort(check, op, *tile, inputOf(op)) ||
        !checkSwitchPort(check, op, *tile, outputOf(op)))
      return;
    checkJoin(check, op, *tile, inputOf(op), outputOf(op));
    claimInput(check, op, inputOf(op));
  }
  claimOutput(check, op, outputOf(op));
}

static void checkOp(Checker &check, AmselOp op) {
  if (op.getArbiterID() < 0 ||
      std::cmp_greater_equal(op.getArbiterID(), arbitersPerSwitch) ||
      op.getMsel() < 0 ||
      std::cmp_greater_equal(op.getMsel(), selectsPerArbiter)) {
    check.fatal(op, "a switch has arbiters 0 to ", arbitersPerSwitch - 1,
                ", each with select values 0 to ", selectsPerArbiter - 1);
    return;
  }
  TileInfo tile = *switchOf(op);
  SmallVector<NamedPort> inputs;
  SmallVector<NamedPort> outputs;
  auto add = [&](SmallVectorImpl<NamedPort> &ports, NamedPort port) {
    if (llvm::none_of(ports, [&](NamedPort each) {
          return each.inSwitch() == port.inSwitch();
        }))
      ports.push_back(port);
  };
  for (Operation *user : op->getUsers()) {
    if (!check.usable(user) || !check.usable(user->getParentOp()))
      continue;
    if (auto output = dyn_cast<MasterSetOp>(user);
        output && hasPort(tile, outputOf(output)))
      add(outputs, outputOf(output));
    auto rules = dyn_cast<PacketRulesOp>(user->getParentOp());
    if (!rules)
      continue;
    if (hasPort(tile, inputOf(rules)))
      add(inputs, inputOf(rules));
    else
      check
          .fatal(rules, "the switch of ", describe(tile), " has no ",
                 inputOf(rules).text())
          .note(idOf(op), "its packets would go to this arbiter");
  }
  for (NamedPort input : inputs)
    for (NamedPort output : outputs)
      checkJoin(check, op, tile, input, output);
}

static AmselOp amselOf(Checker &check, Operation *user, Value value) {
  auto amsel = value.getDefiningOp<AmselOp>();
  if (!amsel)
    check.error(user, nameOf(user), " needs a value that comes from aie.amsel");
  return amsel;
}

static void checkOp(Checker &check, MasterSetOp op) {
  if (checkSwitchPort(check, op, *switchOf(op), outputOf(op)))
    claimOutput(check, op, outputOf(op));
  llvm::SmallDenseSet<int32_t> arbiters;
  for (Value value : op.getAmsels())
    if (AmselOp amsel = amselOf(check, op, value))
      arbiters.insert(static_cast<uint8_t>(amsel.getArbiterID()));
  if (arbiters.size() > 1)
    check.error(op, "an output listens to one arbiter, and is given ",
                arbiters.size());
}

static void checkOp(Checker &check, PacketRulesOp op) {
  std::optional<TileInfo> tile = switchOf(op);
  if (tile)
    claimInput(check, op, inputOf(op));
  if (!check.strict)
    return;
  if (!tile) {
    check.fatal(op, "aie.packet_rules must be inside an aie.switchbox");
    return;
  }
  checkSwitchPort(check, op, *tile, inputOf(op));
  checkHoldsOnly<PacketRuleOp>(check, op);
  size_t rules = llvm::range_size(op.getRules().getOps<PacketRuleOp>());
  if (rules > rulesPerInput)
    check.error(Rule::TileOverfull, op, "an input has ", rulesPerInput,
                " slots for rules, and this needs ", rules);
}

static void checkOp(Checker &check, PacketRuleOp op) {
  amselOf(check, op, op.getAmsel());
}

static void checkOp(Checker &check, SwitchboxOp op) {
  if (checkInterconnect(check, op))
    checkHoldsOnly<ConnectOp, AmselOp, MasterSetOp, PacketRulesOp>(check, op);
}

static void checkOp(Checker &check, ShimMuxOp op) {
  std::optional<TileInfo> tile = checkInterconnect(check, op);
  if (tile && tile->limits().memoryBytes != 0)
    check.fatal(op, "aie.shim_mux needs a shim tile, and is given ",
                describe(*tile));
  else if (tile)
    checkHoldsOnly<ConnectOp>(check, op);
}

static void checkOp(Checker &check, RouteEndpointOp op) {
  if (check.tile(op, op.getTile()) &&
      !llvm::is_contained({WireBundle::DMA, WireBundle::PLIO, WireBundle::Core},
                          op.getBundle()))
    check.error(op, "an endpoint is a DMA, PLIO or Core port");
}

static void checkOp(Checker &check, RouteOp op) {
  for (ArrayAttr ends : {op.getSources(), op.getDestinations()}) {
    if (ends.empty())
      check.error(op, "a route needs a source and a destination");
    for (auto name : ends.getAsRange<FlatSymbolRefAttr>())
      check.resolve<RouteEndpointOp, DmaEndpointOp>(op, name, "an endpoint");
  }
}

void checkRouteOp(Checker &check, Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<FlowOp, PacketFlowOp, SwitchboxOp, ShimMuxOp, ConnectOp, AmselOp,
            MasterSetOp, PacketRulesOp, PacketRuleOp, RouteEndpointOp, RouteOp>(
          [&](auto each) { checkOp(check, each); })
      .Case<PacketSourceOp, PacketDestOp>([&](auto each) {
        checkFlowEnd(
            check, op, each.getTile(),
            {isa<PacketDestOp>(op), each.getBundle(), each.getChannel()});
      })
      .Case([&](ShimSwitchboxOp) { checkHoldsOnly<ConnectOp>(check, op); })
      .Case([&](aiex::MulticastOp) {
        checkHoldsOnly<aiex::MultiDestOp>(check, op);
      })
      .Case([&](aiex::BroadcastPacketOp) {
        checkHoldsOnly<aiex::BroadcastIdOp>(check, op);
      });
}

} // namespace tileproof::rules
