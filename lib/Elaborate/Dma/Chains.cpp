#include "Elaborate/Dma/Chains.h"

#include "Dialect/IR/MixedNumbers.h"
#include "Elaborate/Sequence/Parameters.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace tileproof {
namespace {

std::optional<Layout> layoutOf(Elaboration &work, ChainScope &scope,
                               aie::DmaBdOp op) {
  bool known = true;
  auto number = [&](OpFoldResult value) {
    std::optional<int64_t> result = scope.numberOf(value, op);
    known &= result.has_value();
    return result.value_or(0);
  };
  if (!op.getMixedLength()) {
    work.markUnsupported(op, "a transfer whose length is not given");
    return std::nullopt;
  }
  Layout layout = {aie::elementBytes(op.getBuffer().getType()),
                   number(op.getMixedOffset()), number(op.getMixedLength())};
  for (auto [size, stride] : llvm::zip(
           aie::numbersOf(op.getStaticSizes(), op.getSizes(), number),
           aie::numbersOf(op.getStaticStrides(), op.getStrides(), number)))
    layout.steps.push_back({*size, *stride});
  if (op.getPadDimensions() && !pad(layout, *op.getPadDimensions())) {
    work.error(Rule::BadDescriptor, idOf(op),
               "this transfer pads more dimensions than it has");
    return std::nullopt;
  }
  if (scope.inTask && layout.steps.size() >= maxDimensions)
    layout.iterateOutermost();
  if (aie::IterationAttr iteration = op.getIterationAttr()) {
    layout.iteration = {iteration.getSize(), iteration.getStride()};
    layout.firstIteration = iteration.getCurrent();
  }
  applyParameters(work, op, layout);
  return known ? std::optional(layout) : std::nullopt;
}

std::optional<uint64_t> addressOf(Elaboration &work, ChainScope &scope,
                                  const Port &channel, aie::DmaBdOp op) {
  Value memref = scope.resolve(op.getBuffer());
  if (auto buffer = work.design.buffers.find(memref);
      buffer != work.design.buffers.end())
    return work.addressFor(channel, buffer->second, idOf(op));
  std::optional<uint64_t> address = scope.hostAddressOf(memref);
  if (!address) {
    work.markUnsupported(op, "a transfer of this kind of memref");
  } else if (work.device.kindOf(channel.tile) != TileKind::Shim) {
    work.error(Rule::OutOfReach, idOf(op),
               cat(channel, " cannot reach the host's memory: only a shim "
                            "tile can"));
    return std::nullopt;
  }
  return address;
}

bool addLockUse(Elaboration &work, ChainScope &scope, const Port &channel,
                aie::UseLockOp op, BufferDescriptor &descriptor) {
  LockUse use = {.action = actionOf(op.getAction())};
  bool releases = use.action == LockAction::Release;
  if (!releases && !op.getAcqEn())
    return true;
  auto lock = work.design.locks.find(scope.resolve(op.getLock()));
  if (lock == work.design.locks.end()) {
    work.markUnsupported(op, "a BD whose lock is not an 'aie.lock'");
    return false;
  }
  std::optional<uint32_t> number =
      work.lockNumberFor(channel, lock->second, idOf(op));
  std::optional<int64_t> value = scope.numberOf(op.getValue(), op);
  if (!number || !value)
    return false;
  use.lock = *number;
  use.value = static_cast<int32_t>(*value);
  (releases ? descriptor.release : descriptor.acquire) = use;
  if (!releases)
    descriptor.acquireAt = idOf(op);
  return checkLockValue(work, use, idOf(op));
}

/// Adds all of a block but its addresses: the buffer, the locks and the header.
bool addControls(Elaboration &work, ChainScope &scope, const Port &channel,
                 Block &block, BufferDescriptor &descriptor) {
  aie::DmaBdOp op = descriptorOpIn(block);
  bool sound = true;
  if (auto buffer = work.design.buffers.find(scope.resolve(op.getBuffer()));
      buffer != work.design.buffers.end())
    descriptor.buffer = buffer->second;
  descriptor.packet = headerOf(op.getPacketAttr());
  for (Operation &each : block) {
    if (auto use = dyn_cast<aie::UseLockOp>(each))
      sound &= addLockUse(work, scope, channel, use, descriptor);
    else if (auto packet = dyn_cast<aie::DmaBdPacketOp>(each))
      descriptor.packet = {static_cast<uint32_t>(packet.getPacketId()),
                           static_cast<uint32_t>(packet.getPacketType())};
  }
  if (descriptor.packet)
    descriptor.packet->descriptor = op.getOutOfOrderId().value_or(0);
  return sound;
}

} // namespace

aie::DmaBdOp descriptorOpIn(Block &block) {
  auto ops = block.getOps<aie::DmaBdOp>();
  return ops.empty() ? nullptr : *ops.begin();
}

Chain chainFrom(Block *first) {
  Chain chain;
  DenseMap<Block *, size_t> seen;
  for (Block *block = first; block && !block->empty();) {
    auto [slot, fresh] = seen.try_emplace(block, chain.blocks.size());
    if (!fresh) {
      if (slot->second < chain.blocks.size())
        chain.loopsTo = slot->second;
      break;
    }
    if (descriptorOpIn(*block))
      chain.blocks.push_back(block);
    auto next = dyn_cast<aie::NextBdOp>(block->back());
    block = next ? next.getDest() : nullptr;
  }
  return chain;
}

std::optional<PacketHeader> headerOf(aie::PacketInfoAttr packet) {
  if (!packet)
    return std::nullopt;
  return PacketHeader{packet.getPktId().value_or(0), packet.getPktType()};
}

std::optional<BufferDescriptor> describeBlock(Elaboration &work,
                                              ChainScope &scope,
                                              const Port &channel,
                                              Block &block) {
  aie::DmaBdOp op = descriptorOpIn(block);
  std::optional<Layout> layout = layoutOf(work, scope, op);
  std::optional<uint64_t> address = addressOf(work, scope, channel, op);
  std::optional<BufferDescriptor> descriptor;
  if (layout && address)
    descriptor = describeTransfer(work, channel, *address, *layout, idOf(op));
  BufferDescriptor rest = descriptor.value_or(BufferDescriptor{});
  bool sound = addControls(work, scope, channel, block, rest);
  return sound && descriptor ? std::optional(rest) : std::nullopt;
}

bool comeFromHost(const Elaboration &work, ValueRange numbers) {
  llvm::SetVector<Value> sources(llvm::from_range, numbers);
  for (size_t i = 0; i < sources.size() && !work.options.scalars.empty(); ++i) {
    Value source = sources[i];
    if (Operation *op = source.getDefiningOp())
      sources.insert_range(op->getOperands());
    else if (Operation *owner = source.getParentBlock()->getParentOp();
             !isa<aie::RuntimeSequenceOp>(owner))
      sources.insert_range(owner->getOperands());
    else if (source.getType().isIntOrIndex())
      return true;
  }
  return false;
}

std::optional<Pieces> describeOnlyBlock(Elaboration &work, ChainScope &scope,
                                        const Port &channel, Block &block) {
  aie::DmaBdOp op = descriptorOpIn(block);
  if (!block.getOps<aie::UseLockOp>().empty() || op.getPadDimensions() ||
      op.getLengthParameter() || op.getIteration() || op.getOutOfOrderId() ||
      comeFromHost(work, op->getOperands().drop_front())) {
    std::optional<BufferDescriptor> whole =
        describeBlock(work, scope, channel, block);
    return whole ? std::optional(Pieces{{{*whole}}}) : std::nullopt;
  }
  std::optional<Layout> layout = layoutOf(work, scope, op);
  std::optional<uint64_t> address = addressOf(work, scope, channel, op);
  std::optional<Pieces> pieces;
  if (layout && address)
    pieces = describePieces(work, channel, *address, *layout, op);
  if (pieces)
    for (Pieces::Piece &piece : pieces->each)
      addControls(work, scope, channel, block, piece.descriptor);
  return pieces;
}

bool checkRuns(Elaboration &work, int64_t runs, OpId at) {
  bool sound = runs >= 1 && runs <= int64_t{maxTaskRuns};
  if (!sound)
    work.error(Rule::BadDescriptor, at,
               cat("this task would run ", runs,
                   " times, but a task can run 1 to ", maxTaskRuns, " times"));
  return sound;
}

} // namespace tileproof
