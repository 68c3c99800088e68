// Replays a sequence's writes to the trace registers, and finds the design's
// names for what they watch.

#include "Elaborate/Trace/DesignTrace.h"

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/RegisterOps.h"
#include "Elaborate/Steps.h"
#include "Elaborate/Trace/TraceLowering.h"
#include "Trace/RegisterSetup.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace tileproof::trace {
namespace {

using Tiles = DenseMap<Value, Coord>;

/// Follows the writes whose address and value are constants.
class Replay {
public:
  explicit Replay(const LoweredTraces &traces) : traces(traces) {}

  void visit(Operation *op) {
    TypeSwitch<Operation *>(op)
        .Case([&](aie::TraceStartConfigOp start) { this->start(start); })
        .Case([&](aiex::Write32Op write) {
          store(write, write.getAddress(), 0, write.getValue());
        })
        .Case([&](aiex::MaskWrite32Op write) {
          if (std::optional<int64_t> mask =
                  getConstantIntValue(write.getMask()))
            store(write, write.getAddress(), 0, write.getValue(), *mask);
        })
        .Case([&](aiex::BlockWriteValuesOp write) {
          for (auto [index, value] : llvm::enumerate(write.getValues()))
            store(write, write.getAddress(), index, value);
        })
        .Case([&](aiex::BlockWriteOp write) { storeBlock(write); });
  }

  Registers started;
  Registers all;
  /// The last trace that each unit was started with.
  std::map<UnitId, const LoweredTrace *> traceOf;

private:
  void start(aie::TraceStartConfigOp op) {
    auto found = traces.find(op.getTraceConfig().str());
    if (found == traces.end())
      return;
    const LoweredTrace &trace = found->second;
    started.overwrite(trace.registers);
    all.overwrite(trace.registers);
    traceOf[trace.unit] = &trace;
  }

  void storeBlock(aiex::BlockWriteOp op) {
    auto get = op.getData().getDefiningOp<memref::GetGlobalOp>();
    auto global = get ? symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
                            get, get.getNameAttr())
                      : nullptr;
    auto words = global ? dyn_cast_or_null<DenseIntElementsAttr>(
                              global.getInitialValueAttr())
                        : nullptr;
    if (!words || !words.getElementType().isInteger(32))
      return;
    for (auto [index, word] : llvm::enumerate(words.getValues<IntegerAttr>()))
      store(op, op.getAddressAttr(), index, word);
  }

  template <typename Op>
  void store(Op op, OpFoldResult base, size_t index, OpFoldResult word,
             uint32_t mask = UINT32_MAX) {
    std::optional<APInt> address = constantOf(base);
    std::optional<APInt> value = constantOf(word);
    if (!address || !value || op.getBuffer())
      return;
    auto [tile, offset] =
        splitAddress(address->getZExtValue() + index * wordBytes);
    if (op.getColumn() && op.getRow())
      tile = {static_cast<int32_t>(*op.getColumn()),
              static_cast<int32_t>(*op.getRow())};
    all.write(tile, offset, value->getZExtValue(), mask);
  }

  static std::optional<APInt> constantOf(OpFoldResult number) {
    auto constant = getConstantAPIntValue(number);
    return constant ? std::optional(constant->first) : std::nullopt;
  }

  /// As on every chip that has runtime sequences.
  static std::pair<Coord, uint32_t> splitAddress(uint32_t address) {
    return {{static_cast<int32_t>(address >> 25),
             static_cast<int32_t>(address >> 20 & 31)},
            address & 0xFFFFF};
  }

  const LoweredTraces &traces;
  SymbolTableCollection symbols;
};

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

Setup describeUnits(aie::DeviceOp device, const ElaborationOptions &options,
                    const Tiles &tiles, const Replay &replay) {
  std::map<Coord, std::vector<std::string>> kernels =
      findKernels(device, tiles);
  std::map<Port, std::string> names = nameProgrammedChannels(device, tiles);
  // A capture is still worth reading if the design does not fit the model.
  FindingList ignored;
  if (std::optional<Design> design = elaborate(device, options, ignored))
    for (const auto &[port, payload] : design->configuration.payloads)
      if (!payload.name.empty())
        names[port] = payload.name;

  Setup setup = setupFromRegisters(
      *aie::targetOf(device), replay.all,
      [&](Coord tile, Direction direction, uint32_t channel) {
        return names[{tile, Port::Dma, direction, channel}];
      });
  for (UnitSetup &unit : setup) {
    if (unit.id.kind == UnitKind::Core)
      unit.kernels = kernels[unit.id.tile];
    auto trace = replay.traceOf.find(unit.id);
    if (trace == replay.traceOf.end())
      continue;
    unit.resetsTimer |= trace->second->startBroadcast.has_value();
    for (auto [slot, label] : llvm::zip(unit.slots, trace->second->labels))
      if (!label.empty())
        slot.subject = label;
  }
  return setup;
}

} // namespace

DesignTrace readDesignTrace(ArrayRef<aie::DeviceOp> devices,
                            ElaborationOptions options, FindingList &report) {
  options.fitOnly = true;
  auto unnamed = [](Coord, Direction, uint32_t) { return std::string(); };
  for (aie::DeviceOp device : devices) {
    Elaboration placement(device, options, report);
    if (!placeTiles(placement))
      continue;
    for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
      if (!options.sequence.empty() &&
          sequence.getSymName() != options.sequence)
        continue;
      LoweredTraces traces = lowerTraces(sequence, placement.tiles, report);
      Replay replay(traces);
      sequence.walk([&](Operation *op) { replay.visit(op); });
      // Finding the names is worth it only if there is something to name.
      if (!setupFromRegisters(placement.device, replay.all, unnamed).empty())
        return {replay.started,
                describeUnits(device, options, placement.tiles, replay)};
    }
  }
  return {};
}

} // namespace tileproof::trace
