// Sets the switches and the cascades as the design's ops say.

#include "Dialect/IR/RouteOps.h"
#include "Elaborate/Routes/Flows.h"
#include "Elaborate/Steps.h"
#include "Target/SwitchRules.h"

using namespace mlir;

namespace tileproof {
namespace {

using Fields = std::initializer_list<std::pair<Field, uint32_t>>;

class SwitchWriter {
public:
  SwitchWriter(Elaboration &work, Coord tile)
      : work(work), tile(tile), map(work.device, tile) {}

  void writeSwitch(Region &settings);
  void writeMux(Region &settings);

private:
  /// Marks a port that the switch lacks as unsupported.
  std::optional<uint32_t> indexOf(Operation *op, aie::WireBundle bundle,
                                  int32_t channel, bool output);
  void set(Operation *op, const RegisterBlock *block, uint32_t unit,
           Fields fields, uint32_t word = 0);
  void write(aie::ConnectOp op);
  void write(aie::MasterSetOp op);
  void write(aie::PacketRulesOp op);

  Elaboration &work;
  Coord tile;
  RegisterMap map;
};

std::optional<uint32_t> SwitchWriter::indexOf(Operation *op,
                                              aie::WireBundle bundle,
                                              int32_t channel, bool output) {
  Junction port = junctionOf(tile, bundle, channel);
  std::optional<uint32_t> index =
      portIndex(*work.device.architecture, work.device.kindOf(tile),
                {port.bundle, port.channel, output});
  if (!index)
    work.markUnsupported(op, cat("the port ", port));
  return index;
}

void SwitchWriter::set(Operation *op, const RegisterBlock *block, uint32_t unit,
                       Fields fields, uint32_t word) {
  Switches::Word &kept =
      work.configuration.switches
          .registers[{tile, block->offsetOf(unit) + word * wordBytes}];
  RegisterWords words = {block, unit, {kept.value}};
  for (auto [field, value] : fields)
    words.set(field, value);
  kept = {words.words[0], idOf(op)};
}

void SwitchWriter::write(aie::ConnectOp op) {
  auto from = indexOf(op, op.getSourceBundle(), op.getSourceChannel(), false);
  auto to = indexOf(op, op.getDestBundle(), op.getDestChannel(), true);
  if (!from || !to)
    return;
  set(op, map.find(Register::SwitchInput), *from, {{Field::Enable, 1}});
  set(op, map.find(Register::SwitchOutput), *to,
      {{Field::Enable, 1}, {Field::Source, *from}});
}

void SwitchWriter::write(aie::MasterSetOp op) {
  uint32_t arbiter = 0;
  uint32_t selects = 0;
  for (Value value : op.getAmsels())
    if (auto select = value.getDefiningOp<aie::AmselOp>()) {
      arbiter = static_cast<uint8_t>(select.getArbiterID());
      selects |=
          1U << static_cast<uint8_t>(select.getMsel()) % selectsPerArbiter;
    }
  if (auto to = indexOf(op, op.getDestBundle(), op.getDestChannel(), true))
    set(op, map.find(Register::SwitchOutput), *to,
        {{Field::Enable, 1},
         {Field::Packets, 1},
         {Field::Arbiter, arbiter},
         {Field::Selects, selects},
         {Field::DropHeader,
          dropsHeader(junctionOf(tile, op.getDestBundle(), op.getDestChannel()),
                      op.getKeepPktHeader())}});
}

void SwitchWriter::write(aie::PacketRulesOp op) {
  auto from = indexOf(op, op.getSourceBundle(), op.getSourceChannel(), false);
  if (!from)
    return;
  set(op, map.find(Register::SwitchInput), *from,
      {{Field::Enable, 1}, {Field::Packets, 1}});
  for (auto [slot, rule] : llvm::enumerate(op.getOps<aie::PacketRuleOp>())) {
    auto select = rule.getAmsel().getDefiningOp<aie::AmselOp>();
    if (!select || slot >= rulesPerInput)
      return work.markUnsupported(rule);
    set(rule, map.find(Register::SwitchRules), *from,
        {{Field::Enable, 1},
         {Field::PacketId, static_cast<uint8_t>(rule.getValue())},
         {Field::Mask, static_cast<uint8_t>(rule.getMask())},
         {Field::Arbiter, static_cast<uint8_t>(select.getArbiterID())},
         {Field::Select, static_cast<uint8_t>(select.getMsel())}},
        slot);
  }
}

void SwitchWriter::writeSwitch(Region &settings) {
  for (Operation &op : settings.getOps()) {
    if (auto circuit = dyn_cast<aie::ConnectOp>(op))
      write(circuit);
    else if (auto output = dyn_cast<aie::MasterSetOp>(op))
      write(output);
    else if (auto rules = dyn_cast<aie::PacketRulesOp>(op))
      write(rules);
  }
}

void SwitchWriter::writeMux(Region &settings) {
  for (auto op : settings.getOps<aie::ConnectOp>()) {
    bool sends = op.getSourceBundle() == aie::WireBundle::DMA;
    if (!sends && op.getDestBundle() != aie::WireBundle::DMA)
      continue;
    // The switch's port decides which channel it is.
    auto port = static_cast<uint32_t>(sends ? op.getDestChannel()
                                            : op.getSourceChannel());
    if (std::optional<uint32_t> channel = dmaChannelAt(
            work.device.kindOf(tile), {Bundle::South, port, !sends}))
      set(op,
          map.find(Register::ShimMux,
                   sends ? Direction::MM2S : Direction::S2MM),
          *channel, {{Field::Value, muxToDma}});
  }
}

void setCascades(Elaboration &work) {
  auto &sides = work.configuration.switches.cascades;
  for (Operation &op : work.design.device.getOps()) {
    if (auto flow = dyn_cast<aie::CascadeFlowOp>(op)) {
      Coord from = work.tileOf(flow.getSourceTile());
      Coord to = work.tileOf(flow.getDestTile());
      if (distance(from, to) != 1 && work.placedTiles)
        work.markUnsupported(flow,
                             "a placement that makes these cores neighbours");
      sides[from].toEast = sides[to].fromWest = from.row == to.row;
      sides[from].at = sides[to].at = idOf(flow);
    } else if (auto set = dyn_cast<aie::ConfigureCascadeOp>(op)) {
      sides[work.tileOf(set.getTile())] = {
          set.getInputDir() == aie::CascadeDir::West,
          set.getOutputDir() == aie::CascadeDir::East, idOf(set)};
    } else if (auto core = dyn_cast<aie::CoreOp>(op)) {
      core.walk([&](aie::PutCascadeOp) { sides[work.tileOf(core.getTile())]; });
    }
  }
}

} // namespace

void connectStreams(Elaboration &work) {
  for (Operation &op : work.design.device.getOps()) {
    if (auto box = dyn_cast<aie::SwitchboxOp>(op))
      SwitchWriter(work, work.tileOf(box.getTile()))
          .writeSwitch(box.getConnections());
    else if (auto mux = dyn_cast<aie::ShimMuxOp>(op))
      SwitchWriter(work, work.tileOf(mux.getTile()))
          .writeMux(mux.getConnections());
    else if (auto shim = dyn_cast<aie::ShimSwitchboxOp>(op);
             shim && work.device.contains({shim.getCol(), 0}))
      SwitchWriter(work, {shim.getCol(), 0}).writeSwitch(shim.getConnections());
  }
  setCascades(work);
  work.configuration.wiring =
      traceRoutes(work.device, work.configuration.switches);
  auto use = [&](const Port &port) {
    if (port.kind == Port::Dma)
      work.design.channelsInUse.insert(port);
  };
  for (const Route &route : work.configuration.wiring.routes) {
    use(route.source);
    for (const Route::Sink &sink : route.sinks)
      use(sink.port);
  }
}

} // namespace tileproof
