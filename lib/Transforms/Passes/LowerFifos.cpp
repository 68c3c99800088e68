// Writes out the pools, locks, BDs and routes that elaboration makes of
// a device's objectFIFOs. It decides nothing itself.

#include "Transforms/Passes/Passes.h"

#include "Dialect/IR/Ops.h"
#include "Support/Wording.h"
#include "Transforms/Passes/FifoAccesses.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::opt {
namespace {

class FifoWriter {
public:
  FifoWriter(DeviceOp device, const ResourceUsage &usage);
  void run();

private:
  bool isOfFifo(OpId at) const {
    return isa<FifoOp, FifoLinkOp>(usage.opAt(at));
  }
  StringAttr freshName(const std::string &wanted);
  std::string nameOf(const Pool &pool) const;
  void declarePool(uint32_t index);
  void declareStorage();

  void useDescriptorLock(Coord tile, const std::optional<LockUse> &use);
  void writeDescriptor(const WriteDescriptor &write);
  Region &programOf(Coord tile);
  void writeChannel(const Push &push);
  void writeRoute(const Route &route);
  void nameShimChannels();
  void rewriteCore(CoreOp core);

  DeviceOp device;
  const ResourceUsage &usage;
  const Configuration &configuration;
  OpBuilder builder;
  Location where;
  llvm::StringSet<> names;
  DenseMap<uint32_t, Value> buffers;
  DenseMap<LockId, Value> locks;
  std::map<std::pair<Coord, uint32_t>, const WriteDescriptor *> descriptors;
  std::map<Port, uint32_t> padWords;
};

} // namespace

FifoWriter::FifoWriter(DeviceOp device, const ResourceUsage &usage)
    : device(device), usage(usage), configuration(usage.design->configuration),
      builder(device), where(device.getLoc()) {
  device.walk([&](Operation *op) {
    if (auto name = op->getAttrOfType<StringAttr>("sym_name"))
      names.insert(name);
  });
}

StringAttr FifoWriter::freshName(const std::string &wanted) {
  std::string name = wanted;
  for (unsigned n = 1; !names.insert(name).second; ++n)
    name = cat(wanted, "_", n);
  return builder.getStringAttr(name);
}

/// The end of a fifo that a pool belongs to; 0 if its ends share it.
static unsigned endOf(const ResourceUsage &usage, const Pool &pool) {
  auto fifo = cast<FifoOp>(usage.opAt(pool.fifo.at));
  for (auto [end, tile] : llvm::enumerate(fifo->getOperands()))
    if (usage.placeOf(tile) == pool.tile)
      return end;
  return 0;
}

/// The names are those that mlir-aie gives.
std::string FifoWriter::nameOf(const Pool &pool) const {
  auto fifo = cast<FifoOp>(usage.opAt(pool.fifo.at));
  unsigned end = endOf(usage, pool);
  bool split =
      llvm::any_of(configuration.wiring.routes, [&](const Route &route) {
        return route.at == pool.fifo.at;
      });
  if (end == 0 || !split)
    return fifo.getSymName().str();
  return cat(fifo.getSymName(),
             fifo.getConsumerTiles().size() > 1 ? cat("_", end - 1) : "",
             "_cons");
}

void FifoWriter::declarePool(uint32_t index) {
  const Pool &pool = configuration.pools[index];
  auto fifo = cast<FifoOp>(usage.opAt(pool.fifo.at));
  where = fifo.getLoc();
  std::string name = nameOf(pool);
  MemRefType type = byteSize(fifo.getObjectType()) == pool.fifo.objectBytes
                        ? fifo.getObjectType()
                        : fifo.getConsumerObjectType();
  for (auto [number, each] : llvm::enumerate(pool.buffers)) {
    const Buffer &buffer = configuration.buffers[each];
    auto op = BufferOp::create(builder, where, type,
                               ValueRange(tileAt(device, buffer.tile)));
    op.setSymNameAttr(freshName(cat(name, "_buff_", number)));
    if (!buffer.initial.empty())
      op.setInitialValueAttr(
          cast<DenseElementsAttr>(fifo.getInitValuesAttr()[number])
              .reshape(RankedTensorType::get(type.getShape(),
                                             type.getElementType())));
    buffers[each] = op;
  }
  const TargetModel &chip = *configuration.device;
  llvm::StringMap<unsigned> counts;
  for (const auto &[id, lock] : configuration.locks) {
    if (lock.pool != index)
      continue;
    StringRef kind = lock.countsFree ? "_prod_lock_" : "_cons_lock_";
    if (!chip.architecture->countingLocks)
      kind = "_lock_";
    locks[id] = LockOp::create(
        builder, where, builder.getIndexType(),
        tileAt(device, chip.tileAt(id / lockIdsPerTile)),
        builder.getI32IntegerAttr(static_cast<int32_t>(id % lockIdsPerTile)),
        builder.getI32IntegerAttr(lock.initial),
        freshName(cat(name, kind, counts[kind]++)));
  }
}

/// The place and the order are mlir-aie's, as addresses follow from them.
void FifoWriter::declareStorage() {
  auto tiles = llvm::to_vector(device.getOps<TileOp>());
  for (Operation &op : llvm::make_early_inc_range(*device.getBody())) {
    if (&op == tiles.back())
      break;
    if (isa<CoreOp, MemOp, MemTileDmaOp>(op))
      op.moveBefore(device.getBody()->getTerminator());
  }
  std::multimap<OpId, uint32_t> order;
  for (auto [index, pool] : llvm::enumerate(configuration.pools))
    order.emplace(pool.fifo.at, index);
  builder.setInsertionPointAfter(tiles.back());
  for (uint32_t index : llvm::reverse(llvm::make_second_range(order)))
    declarePool(index);
}

void FifoWriter::useDescriptorLock(Coord tile,
                                   const std::optional<LockUse> &use) {
  if (!use)
    return;
  aie::LockAction action = aie::LockAction::Release;
  if (use->action != tileproof::LockAction::Release)
    action = use->action == tileproof::LockAction::Acquire
                 ? aie::LockAction::Acquire
                 : aie::LockAction::AcquireGreaterEqual;
  useLock(builder, where,
          locks[*lockOfDma(*configuration.device, tile, use->lock)], action,
          use->value);
}

/// Gives a transfer the dimensions of `descriptor`, in elements again.
static void setPattern(DmaBdOp op, const BufferDescriptor &descriptor,
                       uint32_t dimensions) {
  if (descriptor.pattern == Pattern{})
    return;
  int64_t bytes = elementBytes(op.getBuffer().getType());
  auto elements = [&](int64_t words) { return words * wordBytes / bytes; };
  SmallVector<int64_t> sizes;
  SmallVector<int64_t> strides;
  SmallVector<PaddingAttr> pads;
  bool padded = false;
  uint64_t covered = 1;
  for (const Dimension &step : descriptor.pattern) {
    bool innermost = sizes.empty();
    // Only the tile's outermost dimension is in use without a wrap.
    if (step.wrap == 0 &&
        (covered >= descriptor.length || sizes.size() + 1 != dimensions))
      break;
    auto amount = [&](int64_t count) {
      return innermost ? elements(count) : count;
    };
    uint64_t padding = step.padBefore + step.padAfter;
    uint64_t size =
        step.wrap != 0 ? step.wrap
                       : llvm::divideCeil(descriptor.length, covered) - padding;
    covered *= size + padding;
    padded |= padding != 0;
    sizes.insert(sizes.begin(), amount(static_cast<int64_t>(size)));
    strides.insert(strides.begin(),
                   innermost && std::cmp_not_equal(bytes, wordBytes)
                       ? 1
                       : std::max<int64_t>(elements(step.stride), 1));
    pads.insert(pads.begin(),
                PaddingAttr::get(op.getContext(), amount(step.padBefore),
                                 amount(step.padAfter)));
  }
  op.setStaticSizes(sizes);
  op.setStaticStrides(strides);
  if (padded)
    op.setPadDimensionsAttr(PaddingsAttr::get(op.getContext(), pads));
}

void FifoWriter::writeDescriptor(const WriteDescriptor &write) {
  const TargetModel &chip = *configuration.device;
  const BufferDescriptor &descriptor = write.descriptor;
  uint64_t window = chip.limits(write.tile).memoryBytes;
  Coord owner = *chip.dmaWindowOwner(write.tile, descriptor.address / window);
  uint64_t address = descriptor.address % window;
  // An empty slice may lie at its object's very end.
  auto holder = llvm::min_element(buffers, [&](const auto &a, const auto &b) {
    auto distance = [&](uint32_t index) {
      const Buffer &buffer = configuration.buffers[index];
      return buffer.tile == owner ? address - buffer.address : UINT64_MAX;
    };
    return distance(a.first) < distance(b.first);
  });
  uint32_t bytes = elementBytes(holder->second.getType());

  useDescriptorLock(write.tile, descriptor.acquire);
  DmaBdOp::Properties properties;
  properties.operandSegmentSizes = {1, 0, 0, 0, 0, 0};
  auto op = DmaBdOp::create(builder, where, TypeRange(),
                            ValueRange(holder->second), properties);
  op.setStaticOffset((address - configuration.buffers[holder->first].address) /
                     bytes);
  op.setStaticLen(descriptor.length * wordBytes / bytes);
  op.setBdId(write.number);
  setPattern(op, descriptor, chip.limits(write.tile).dimensions);
  if (std::optional<PacketHeader> packet = descriptor.packet)
    op.setPacketAttr(
        PacketInfoAttr::get(op.getContext(), packet->type, packet->id));
  useDescriptorLock(write.tile, descriptor.release);
}

/// A program of the tile to which `aie.dma_start` ops can be added.
Region &FifoWriter::programOf(Coord tile) {
  Value value = tileAt(device, tile);
  for (Operation *user : value.getUsers())
    if (isa<MemOp, MemTileDmaOp>(user) &&
        user->getRegion(0).getOps<DmaOp>().empty())
      return user->getRegion(0);
  builder.setInsertionPoint(device.getBody()->getTerminator());
  Type index = builder.getIndexType();
  Operation *program =
      configuration.device->kindOf(tile) == TileKind::Core
          ? MemOp::create(builder, where, index, value).getOperation()
          : MemTileDmaOp::create(builder, where, index, value);
  builder.createBlock(&program->getRegion(0));
  EndOp::create(builder, where);
  return program->getRegion(0);
}

/// It goes in front of the channels that the tile's program starts so far.
void FifoWriter::writeChannel(const Push &push) {
  const Port &channel = push.channel;
  Block *rest = &programOf(channel.tile).front();
  Block *start = builder.createBlock(rest);
  llvm::MapVector<uint32_t, Block *> chain;
  std::optional<uint32_t> next = push.firstDescriptor;
  for (; next && !chain.contains(*next);
       next = descriptors[{channel.tile, *next}]->descriptor.next)
    chain[*next] = builder.createBlock(rest);
  Block *last = next ? chain[*next] : builder.createBlock(rest);
  if (!next)
    EndOp::create(builder, where);
  for (auto [number, block] : chain) {
    const WriteDescriptor &write = *descriptors[{channel.tile, number}];
    builder.setInsertionPointToStart(block);
    writeDescriptor(write);
    NextBdOp::create(builder, where,
                     write.descriptor.next ? chain[*write.descriptor.next]
                                           : last);
  }

  builder.setInsertionPointToStart(start);
  OperationState state(where, DmaStartOp::getOperationName());
  state.addTypes(builder.getI1Type());
  state.addSuccessors({chain.front().second, rest});
  auto op = cast<DmaStartOp>(builder.create(state));
  op.setChannelDir(channel.sends() ? ChannelDir::MM2S : ChannelDir::S2MM);
  op.setChannelIndex(static_cast<int32_t>(channel.number));
  if (push.runs > 1)
    op.setRepeatCount(static_cast<int32_t>(push.runs - 1));
  if (uint32_t word = padWords[channel])
    op.setPadValue(static_cast<int32_t>(word));
}

void FifoWriter::writeRoute(const Route &route) {
  auto bundle = [](const Port &port) {
    return port.kind == Port::Core ? WireBundle::Core : WireBundle::DMA;
  };
  auto number = [](const Port &port) {
    return static_cast<int32_t>(port.number);
  };
  const Port &from = route.source;
  builder.setInsertionPoint(device.getBody()->getTerminator());
  if (!route.packetId) {
    for (const auto &[to, keepsHeader] : route.sinks)
      FlowOp::create(builder, where, tileAt(device, from.tile), bundle(from),
                     number(from), tileAt(device, to.tile), bundle(to),
                     number(to), ValueRange(), nullptr);
    return;
  }
  auto flow =
      PacketFlowOp::create(builder, where, static_cast<int8_t>(*route.packetId),
                           nullptr, nullptr, nullptr, ValueRange(), nullptr);
  builder.createBlock(&flow.getPorts());
  PacketSourceOp::create(builder, where, tileAt(device, from.tile),
                         bundle(from), number(from));
  for (const auto &[to, keepsHeader] : route.sinks)
    PacketDestOp::create(builder, where, tileAt(device, to.tile), bundle(to),
                         number(to));
  EndOp::create(builder, where);
}

/// The allocation takes over the fifo's name, so the sequences stay as they
/// are.
void FifoWriter::nameShimChannels() {
  builder.setInsertionPoint(device.getBody()->getTerminator());
  DenseSet<Operation *> named;
  for (const Route &route : configuration.wiring.routes) {
    auto fifo = dyn_cast<FifoOp>(usage.opAt(route.at));
    SmallVector<Port> ports = {route.source};
    for (const Route::Sink &sink : route.sinks)
      ports.push_back(sink.port);
    for (const Port &port : ports) {
      if (!fifo || configuration.device->kindOf(port.tile) != TileKind::Shim ||
          !named.insert(fifo).second)
        continue;
      ShimDmaAllocationOp::create(
          builder, fifo.getLoc(), fifo.getSymNameAttr(),
          tileAt(device, port.tile),
          ChannelDirAttr::get(builder.getContext(), port.sends()
                                                        ? ChannelDir::MM2S
                                                        : ChannelDir::S2MM),
          builder.getI64IntegerAttr(port.number), nullptr,
          route.packetId && port.sends()
              ? PacketInfoAttr::get(builder.getContext(), 0, *route.packetId)
              : nullptr);
    }
  }
}

void FifoWriter::rewriteCore(CoreOp core) {
  llvm::MapVector<std::pair<Operation *, FifoPort>, SmallVector<Operation *>>
      uses;
  SymbolTableCollection symbols;
  auto add = [&](auto op) {
    uses[{symbols.lookupSymbolIn(device, op.getObjFifoNameAttr()),
          *op.getPort()}]
        .push_back(op);
  };
  core.walk([&](FifoAcquireOp op) { add(op); });
  core.walk([&](FifoReleaseOp op) { add(op); });
  for (const auto &[key, accesses] : uses) {
    // Only a broadcast has several such ends, each with a pool on its tile.
    const FifoEnd *end = nullptr;
    for (const FifoEnd &each : configuration.fifoEnds)
      if (usage.opAt(each.fifo.at) == key.first &&
          each.produces == (key.second == FifoPort::Produce) &&
          (!end || configuration.pools[each.pool].tile ==
                       usage.placeOf(core.getTile())))
        end = &each;
    if (!end)
      llvm_unreachable("elaboration gives each access an end");
    auto lockValues = [&](ArrayRef<LockId> ids) {
      return llvm::map_to_vector(ids, [&](LockId id) { return locks[id]; });
    };
    lowerAccesses(
        core, accesses,
        {llvm::map_to_vector(configuration.pools[end->pool].buffers,
                             [&](uint32_t each) { return buffers[each]; }),
         lockValues(end->takes), lockValues(end->gives), end->produces,
         end->weight});
  }
  core.walk([](arith::ConstantOp constant) {
    if (constant->use_empty())
      constant.erase();
  });
}

void FifoWriter::run() {
  declareStorage();
  for (CoreOp core : device.getOps<CoreOp>())
    rewriteCore(core);
  for (const Route &route : configuration.wiring.routes)
    if (isOfFifo(route.at)) {
      where = usage.opAt(route.at)->getLoc();
      writeRoute(route);
    }
  nameShimChannels();

  SmallVector<const Instruction *> pushes;
  for (const Instruction &each : configuration.setUp) {
    if (!isOfFifo(each.at))
      continue;
    if (const auto *write = std::get_if<WriteDescriptor>(&each.action))
      descriptors[{write->tile, write->number}] = write;
    else if (const auto *padding = std::get_if<SetPadding>(&each.action))
      padWords[padding->channel] = padding->word;
    else if (std::holds_alternative<Push>(each.action))
      pushes.push_back(&each);
  }
  for (const Instruction *each : llvm::reverse(pushes)) {
    where = usage.opAt(each->at)->getLoc();
    writeChannel(std::get<Push>(each->action));
  }
  for (Operation &op : llvm::make_early_inc_range(*device.getBody()))
    if (isa<FifoOp, FifoLinkOp, FifoAllocateOp>(op))
      op.erase();
}

static Operation *beyondWriter(DeviceOp device, const ResourceUsage &usage) {
  for (auto fifo : device.getOps<FifoOp>())
    if (fifo.getPlio())
      return fifo;
  for (const FifoEnd &end : usage.design->configuration.fifoEnds)
    if (!end.pushes.empty())
      return usage.opAt(end.fifo.at);
  for (const Instruction &each : usage.design->configuration.setUp)
    if (const auto *write = std::get_if<WriteDescriptor>(&each.action);
        write && write->descriptor.circle.bytes != 0)
      return usage.opAt(each.at);
  return nullptr;
}

LogicalResult lowerFifos(DeviceOp device) {
  if (device.getOps<FifoOp>().empty())
    return success();
  WalkResult unknown = device.walk([](Operation *op) {
    if (!isa<FifoExternalBuffersOp, FifoRegisterProcessOp, PoolOp,
             aiex::ChannelResetForOp>(op))
      return WalkResult::advance();
    emitError(op->getLoc(), "tileproof cannot lower objectFIFOs together with "
                            "this ")
        << op->getName();
    return WalkResult::interrupt();
  });
  if (unknown.wasInterrupted())
    return failure();
  ResourceUsage usage(device);
  if (failed(require(usage)))
    return failure();
  if (Operation *op = beyondWriter(device, usage))
    return emitError(op->getLoc(), "tileproof cannot lower a window link, or a "
                                   "fifo over PLIO or with pushes");
  FifoWriter(device, usage).run();
  return success();
}

} // namespace tileproof::opt
