// Writes out the register writes and the packet flows of a device's traces.

#include "Transforms/Passes/Passes.h"

#include "Dialect/IR/Ops.h"
#include "Dialect/Verify/Diagnostics.h"
#include "Elaborate/Trace/HostSetup.h"
#include "Target/Registers.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::opt {
namespace {

class TraceWriter : public ImplicitLocOpBuilder {
public:
  explicit TraceWriter(Operation *next)
      : ImplicitLocOpBuilder(next->getLoc(), next) {}

  void write(ArrayRef<trace::RegisterWrite> writes);
  void startChannel(const trace::HostSetup &setup, uint32_t channel);

private:
  Value word(uint32_t value) {
    return arith::ConstantOp::create(*this, number(value));
  }
  IntegerAttr number(int64_t value) {
    return getI32IntegerAttr(static_cast<int32_t>(value));
  }
};

} // namespace

void TraceWriter::write(ArrayRef<trace::RegisterWrite> writes) {
  for (const trace::RegisterWrite &each : writes) {
    Value address = word(each.address);
    aiex::Write32Op::create(*this, address, word(each.value), nullptr,
                            number(each.tile.column), number(each.tile.row));
  }
}

void TraceWriter::startChannel(const trace::HostSetup &setup,
                               uint32_t channel) {
  OperationState fields(getLoc(), aiex::WriteBdOp::getOperationName());
  for (StringAttr name : fields.name.getAttributeNames())
    fields.addAttribute(name, number(0));
  auto descriptor = cast<aiex::WriteBdOp>(OpBuilder::create(fields));
  descriptor.setColumn(setup.shim.column);
  descriptor.setBdId(trace::HostSetup::descriptor);
  descriptor.setBufferLength(static_cast<int32_t>(setup.size / wordBytes));
  descriptor.setValidBd(1);

  uint32_t address = addressWordOf(*targetOf(descriptor)->architecture,
                                   setup.shim, trace::HostSetup::descriptor);
  aiex::AddressPatchOp::create(*this, nullptr, word(setup.offset), nullptr,
                               getUI32IntegerAttr(address),
                               number(setup.argument));
  Value repeats = word(0);
  aiex::PushQueueOp::create(*this, setup.shim.column, setup.shim.row,
                            ChannelDir::S2MM, static_cast<int32_t>(channel),
                            /*issue_token=*/false, repeats,
                            word(trace::HostSetup::descriptor));
}

static void addFlows(DeviceOp device, const trace::HostSetup &setup,
                     uint32_t channel) {
  for (trace::TraceRoute route : setup.routes) {
    ImplicitLocOpBuilder builder(route.op.getLoc(),
                                 device.getBody()->getTerminator());
    auto flow = PacketFlowOp::create(
        builder, static_cast<int8_t>(route.packetId), nullptr,
        builder.getBoolAttr(true), nullptr, ValueRange(), nullptr);
    builder.createBlock(&flow.getPorts());
    PacketSourceOp::create(builder, route.op.getTile(), WireBundle::Trace,
                           static_cast<int32_t>(route.port));
    PacketDestOp::create(builder, tileAt(device, setup.shim), WireBundle::DMA,
                         static_cast<int32_t>(channel));
    EndOp::create(builder);
  }
}

static void startAndStop(RuntimeSequenceOp sequence,
                         const trace::HostSetup &setup, uint32_t channel) {
  TraceWriter writer(setup.op);
  if (setup.after)
    writer.setInsertionPointAfter(setup.after);
  else
    writer.setInsertionPointToStart(&sequence.getBody().front());
  writer.write(setup.timerWrites);
  writer.startChannel(setup, channel);
  writer.write(setup.startWrites);
  writer.setInsertionPointToEnd(&sequence.getBody().back());
  writer.write(setup.stopWrites);
  if (setup.argument == sequence.getBody().getNumArguments())
    sequence.getBody().addArgument(
        MemRefType::get(static_cast<int64_t>(setup.size), writer.getI8Type()),
        writer.getLoc());
}

LogicalResult lowerTraces(DeviceOp device) {
  if (device.getOps<TraceOp>().empty() &&
      device.getOps<TraceConfigOp>().empty())
    return success();
  ResourceUsage usage(device);
  if (failed(require(usage)))
    return failure();
  DenseMap<Value, Coord> tiles;
  for (TileOp tile : device.getOps<TileOp>())
    tiles[tile] = tile.getCoord();

  FindingList report;
  std::set<Coord> routed;
  for (auto sequence : device.getOps<RuntimeSequenceOp>()) {
    trace::LoweredTraces traces = trace::lowerTraces(sequence, tiles, report);
    if (auto setup = trace::describeHostSetup(sequence, traces, report)) {
      auto channel = usage.design->traceChannels.find(setup->shim);
      if (channel == usage.design->traceChannels.end())
        return emitError(setup->op.getLoc(),
                         "the traces cannot leave through this column");
      if (routed.insert(setup->shim).second)
        addFlows(device, *setup, channel->second);
      startAndStop(sequence, *setup, channel->second);
    }
    sequence.walk([&](TraceStartConfigOp start) {
      TraceWriter(start).write(
          traces[start.getTraceConfig().str()].registers.writes());
    });
  }
  emitFindings(report, device);
  device.walk([](Operation *op) {
    if (isa<TraceOp, TraceConfigOp, TraceStartConfigOp, TraceHostConfigOp>(op))
      op->erase();
  });
  return success(report.verdict() != Verdict::Faulty);
}

} // namespace tileproof::opt
