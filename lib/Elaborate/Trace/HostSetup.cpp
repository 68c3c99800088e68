#include "Elaborate/Trace/HostSetup.h"

#include "Dialect/IR/OpIds.h"
#include "Dialect/IR/Queries.h"

using namespace mlir;

namespace tileproof::trace {
namespace {

bool placeBuffer(HostSetup &setup, TypeRange arguments, FindingList &report) {
  setup.size = setup.op.getBufferSize() / wordBytes * uint64_t{wordBytes};
  if (std::optional<uint32_t> own = ownArgumentOf(setup.op, arguments.size())) {
    setup.argument = *own;
    return true;
  }
  auto last =
      arguments.empty() ? nullptr : dyn_cast<MemRefType>(arguments.back());
  if (!last || !last.hasStaticShape() ||
      !last.getElementType().isIntOrFloat()) {
    report.add(
        Rule::TraceIncomplete, idOf(setup.op),
        "the traces are to follow the data of the sequence's last "
        "argument, so that must be a memref of numbers with a fixed size");
    return false;
  }
  setup.argument = arguments.size() - 1;
  setup.offset =
      last.getNumElements() * uint64_t{last.getElementTypeBitWidth() / 8};
  return true;
}

class Writer {
public:
  Writer(const Architecture &architecture, std::vector<RegisterWrite> &writes)
      : architecture(architecture), writes(writes) {}

  /// Writes the whole register, with an event in one of its fields.
  void write(UnitId unit, UnitField kind, unsigned index,
             std::optional<uint32_t> event) {
    std::optional<FieldPlace> field =
        findField(architecture, unit.kind, kind, index);
    if (field && event)
      writes.push_back({unit.tile, field->address, *event << field->shift});
  }

  /// Raises an event in the shim, and puts it on a broadcast line.
  void fire(UnitId shim, int32_t line, StringRef name) {
    std::optional<uint32_t> event = findEvent(architecture, shim.kind, name);
    write(shim, UnitField::BroadcastEvent, line, event);
    write(shim, UnitField::GeneratedEvent, 0, event);
  }

private:
  const Architecture &architecture;
  std::vector<RegisterWrite> &writes;
};

} // namespace

std::optional<uint32_t> ownArgumentOf(aie::TraceHostConfigOp op,
                                      size_t declared) {
  auto given = static_cast<int32_t>(op.getArgIdx().value_or(declared));
  if (given < 0 || op.getReuseOutputBuffer())
    return std::nullopt;
  return given;
}

std::optional<HostSetup> describeHostSetup(aie::RuntimeSequenceOp sequence,
                                           const LoweredTraces &traces,
                                           FindingList &report) {
  auto device = sequence->getParentOfType<aie::DeviceOp>();
  Region &body = sequence.getBody();
  auto configs = body.getOps<aie::TraceHostConfigOp>();
  if (configs.empty() || device.getOps<aie::TraceOp>().empty())
    return std::nullopt;
  HostSetup setup = {*configs.begin(), nullptr, {}};
  setup.shim = {setup.op.getEgressShimCol(), 0};
  if (!placeBuffer(setup, body.getArgumentTypes(), report))
    return std::nullopt;
  for (auto start : body.getOps<aie::TraceStartConfigOp>())
    setup.after = start;

  const Architecture &architecture = *aie::targetOf(device)->architecture;
  UnitId shim = {setup.shim, UnitKind::Shim};
  for (auto op : device.getOps<aie::TraceOp>()) {
    const LoweredTrace &trace = traces.at(op.getSymName().str());
    setup.routes.push_back({op, trace.unit.tile,
                            trace.unit.kind == UnitKind::Mem, trace.packetId});
    if (!setup.startBroadcast)
      setup.startBroadcast = trace.startBroadcast;
    if (!setup.stopBroadcast)
      setup.stopBroadcast = trace.stopBroadcast;
    if (trace.startBroadcast && trace.unit != shim)
      Writer(architecture, setup.timerWrites)
          .write(trace.unit, UnitField::TimerResetEvent, 0,
                 broadcastEvent(architecture, trace.unit.kind,
                                *trace.startBroadcast));
  }
  if (setup.startBroadcast) {
    Writer writer(architecture, setup.startWrites);
    writer.write(shim, UnitField::TimerResetEvent, 0,
                 findEvent(architecture, shim.kind, hostStartEvent));
    writer.fire(shim, *setup.startBroadcast, hostStartEvent);
  }
  if (setup.stopBroadcast)
    Writer(architecture, setup.stopWrites)
        .fire(shim, *setup.stopBroadcast, hostStopEvent);
  return setup;
}

} // namespace tileproof::trace
