// Reads the trace registers from a sequence's instructions, and finds the
// design's names for what they watch.

#include "Elaborate/Trace/DesignTrace.h"

#include "Dialect/IR/DmaOps.h"
#include "Elaborate/Sequence/Loads.h"
#include "Elaborate/Steps.h"
#include "Trace/RegisterSetup.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace tileproof::trace {
namespace {

using Tiles = DenseMap<Value, Coord>;

/// The functions that each tile's core calls, in the order of the text.
std::map<Coord, std::vector<std::string>> findKernels(aie::DeviceOp device,
                                                      const Tiles &tiles) {
  std::map<Coord, std::vector<std::string>> kernels;
  for (auto core : device.getOps<aie::CoreOp>()) {
    SetVector<StringRef> callees;
    core.walk([&](func::CallOp call) { callees.insert(call.getCallee()); });
    kernels[tiles.lookup(core.getTile())] = {callees.begin(), callees.end()};
  }
  return kernels;
}

/// Names each channel of a DMA program after its first buffer, or after the
/// fifo that mlir-aie made that buffer for.
std::map<Port, std::string> nameProgrammedChannels(aie::DeviceOp device,
                                                   const Tiles &tiles) {
  llvm::Regex fifoObject("(_[0-9]+_cons|_cons)?_buff_[0-9]+$");
  std::map<Port, std::string> names;
  auto name = [&](auto start, Block &first) {
    auto descriptors = first.getOps<aie::DmaBdOp>();
    auto buffer =
        descriptors.empty()
            ? nullptr
            : (*descriptors.begin()).getBuffer().getDefiningOp<aie::BufferOp>();
    Operation *program = start->getParentOp();
    if (!buffer || !buffer.getSymName() ||
        !isa<aie::MemOp, aie::MemTileDmaOp>(program))
      return;
    Port port = {tiles.lookup(program->getOperand(0)), Port::Dma,
                 aie::directionOf(start.getChannelDir()),
                 static_cast<uint32_t>(start.getChannelIndex())};
    names[port] = symbolName(fifoObject.sub("", *buffer.getSymName()));
  };
  device.walk([&](Operation *op) {
    if (auto start = dyn_cast<aie::DmaStartOp>(op))
      name(start, *start.getDest());
    else if (auto list = dyn_cast<aie::DmaOp>(op);
             list && !list.getBds().empty())
      name(list, list.getBds().front().front());
  });
  return names;
}

DesignTrace describeUnits(const Elaboration &work, const Registers &written) {
  aie::DeviceOp device = work.design.device;
  std::map<Coord, std::vector<std::string>> kernels =
      findKernels(device, work.tiles);
  std::map<Port, std::string> names =
      nameProgrammedChannels(device, work.tiles);
  for (const auto &[port, payload] : work.configuration.payloads)
    if (!payload.name.empty())
      names[port] = payload.name;

  DesignTrace result;
  std::map<UnitId, const LoweredTrace *> lastOf;
  for (const LoweredTrace *trace : work.startedTraces) {
    result.started.overwrite(trace->registers);
    lastOf[trace->unit] = trace;
  }
  result.setup = setupFromRegisters(
      work.device, written,
      [&](Coord tile, Direction direction, uint32_t channel) {
        return names[{tile, Port::Dma, direction, channel}];
      });
  for (UnitSetup &unit : result.setup) {
    if (unit.id.kind == UnitKind::Core)
      unit.kernels = kernels[unit.id.tile];
    const LoweredTrace *trace = lastOf[unit.id];
    if (!trace)
      continue;
    unit.resetsTimer |= trace->startBroadcast.has_value();
    for (auto [slot, label] : llvm::zip(unit.slots, trace->labels))
      if (!label.empty())
        slot.subject = label;
  }
  return result;
}

/// Of the first configuration on which the sequence sets a trace up.
DesignTrace readSequence(Elaboration &work, aie::RuntimeSequenceOp op) {
  work.startedTraces.clear();
  Loads loads(work);
  const Elaboration *loaded = &work;
  Registers written;
  auto describe = [&] {
    return written.empty() || !loaded->design.device
               ? DesignTrace()
               : describeUnits(*loaded, written);
  };
  for (const Instruction &each :
       translateSequence(work, op, &loads).instructions) {
    if (const auto *write = std::get_if<WriteWords>(&each.action)) {
      for (auto [index, word] : llvm::enumerate(write->words))
        written.write(write->first.tile,
                      write->first.offset + index * wordBytes, word,
                      write->mask);
    } else if (const auto *load = std::get_if<Load>(&each.action)) {
      if (DesignTrace found = describe(); !found.setup.empty())
        return found;
      written = {};
      loaded = load->configuration == 0
                   ? &work
                   : &loads.others[load->configuration - 1];
    }
  }
  return describe();
}

} // namespace

DesignTrace readDesignTrace(ArrayRef<aie::DeviceOp> devices,
                            ElaborationOptions options, FindingList &report) {
  options.fitOnly = true;
  for (aie::DeviceOp device : devices) {
    // A capture is still worth reading if the design does not fit the model.
    FindingList faults;
    Elaboration work(device, options, faults);
    if (!configureDevice(work)) {
      for (const Finding &finding : faults.findings())
        report.add(finding);
      continue;
    }
    for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
      if (!options.sequence.empty() &&
          sequence.getSymName() != options.sequence)
        continue;
      for (const Finding &finding : work.tracings[sequence].faults.findings())
        report.add(finding);
      if (DesignTrace found = readSequence(work, sequence);
          !found.setup.empty())
        return found;
    }
  }
  return {};
}

} // namespace tileproof::trace
