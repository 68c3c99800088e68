// The rules of DMA programs and their channels. DescriptorRules.cpp has those
// of a single transfer.

#include "Dialect/Verify/Rules.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::rules {

Operation *dmaOwner(Operation *op) {
  do
    op = op->getParentOp();
  while (op && !isa<MemOp, MemTileDmaOp, ShimDmaOp, BdChainOp,
                    aiex::ConfigureTaskOp, aiex::ConfigureTaskForOp>(op));
  return op;
}

std::optional<TileInfo> channelTile(Checker &check, FlatSymbolRefAttr name) {
  if (auto allocation = check.find<ShimDmaAllocationOp>(name))
    return tileInfo(allocation.getTile());
  if (auto fifo = check.find<FifoOp>(name))
    for (Value end : fifo->getOperands())
      if (auto tile = tileInfo(end); tile && tile->kind == TileKind::Shim)
        return tile;
  return std::nullopt;
}

static TileKind kindOfProgram(Operation *program) {
  if (isa<MemOp>(program))
    return TileKind::Core;
  return isa<MemTileDmaOp>(program) ? TileKind::Memory : TileKind::Shim;
}

std::optional<TileInfo> dmaTile(Checker &check, Operation *owner) {
  if (!owner || !check.usable(owner) || isa<BdChainOp>(owner))
    return std::nullopt;
  if (auto task = dyn_cast<aiex::ConfigureTaskForOp>(owner))
    return channelTile(check, task.getAllocAttr());
  std::optional<TileInfo> tile = tileInfo(owner->getOperand(0));
  if (tile && !isa<aiex::ConfigureTaskOp>(owner) &&
      tile->kind != kindOfProgram(owner))
    return std::nullopt;
  return tile;
}

static void checkBlockLocks(Checker &check, Operation *owner, Block &block) {
  UseLockOp acquire;
  UseLockOp release;
  for (UseLockOp use : check.opsIn<UseLockOp>(block)) {
    bool releases = use.getAction() == LockAction::Release;
    UseLockOp &slot = releases ? release : acquire;
    if (slot) {
      check
          .error(Rule::BadDescriptor, use, "a BD can ",
                 releases ? "release" : "acquire",
                 " only one lock, and this is its second")
          .note(idOf(slot), "the first is here")
          .note(idOf(owner), "it is part of this DMA program");
      return;
    }
    slot = use;
  }
  if (check.firstGeneration() && acquire && release &&
      acquire.getLock() != release.getLock())
    check
        .error(Rule::BadDescriptor, release, "on ", check.device.name,
               " a BD releases the lock that it acquired, and no other")
        .note(idOf(acquire), "it acquires this one");
}

/// Returns the block's BD, if it has one.
static DmaBdOp checkBlock(Checker &check, Operation *owner, Block &block) {
  auto descriptors = llvm::to_vector(block.getOps<DmaBdOp>());
  if (descriptors.size() > 1)
    check
        .error(Rule::BadDescriptor, descriptors[1],
               "a block is one BD, and this is its second aie.dma_bd")
        .note(idOf(owner), "it is part of this DMA program");
  else
    checkBlockLocks(check, owner, block);
  return descriptors.empty() ? nullptr : descriptors.front();
}

void checkChained(Checker &check, Region &body) {
  for (Block &block : body)
    if (!block.isEntryBlock() && block.hasNoPredecessors() && !block.empty())
      check.error(&block.back(),
                  "no aie.next_bd leads to the block that ends here");
}

void checkDescriptorBlocks(Checker &check, Operation *owner) {
  bool isProgram = isa<MemOp, MemTileDmaOp, ShimDmaOp>(owner);
  if (!isProgram)
    checkChained(check, owner->getRegion(0));
  SmallVector<DmaBdOp> descriptors;
  for (Block &block : owner->getRegion(0)) {
    if (DmaBdOp descriptor = checkBlock(check, owner, block))
      descriptors.push_back(descriptor);
    if (block.empty() || !check.usable(&block.back()))
      continue;
    Operation *last = &block.back();
    if (last->hasTrait<OpTrait::IsTerminator>() &&
        !isa<DmaStartOp, NextBdOp, EndOp>(last))
      check.error(last, nameOf(last), " cannot end a block of ", nameOf(owner))
          .note(idOf(owner), "the block is part of this op");
    else if (!isProgram && block.getOps<DmaBdOp>().empty() &&
             (isa<NextBdOp>(last) || block.isEntryBlock()))
      check.error(Rule::BadDescriptor, last,
                  "the block that ends here needs an aie.dma_bd");
    for (DmaOp channel : check.opsIn<DmaOp>(block))
      for (Region &region : channel.getBds())
        if (DmaBdOp descriptor = checkBlock(check, owner, region.front()))
          descriptors.push_back(descriptor);
  }
  std::optional<TileInfo> tile = dmaTile(check, owner);
  if (tile && descriptors.size() > tile->limits().descriptors)
    check
        .error(Rule::TileOverfull, owner, "this needs ", descriptors.size(),
               " BDs, and ", describe(*tile), " has ",
               tile->limits().descriptors)
        .note(idOf(descriptors[tile->limits().descriptors]),
              "this is the first that does not fit");
}

static Finding &refuseChannel(Checker &check, Operation *op,
                              const TileInfo &tile, int64_t channel) {
  return check.error(op, describe(tile), " has ",
                     counted(tile.limits().channels, "channel"),
                     " in each direction, and no channel ", channel);
}

void checkChannelNumber(Checker &check, Operation *op, const TileInfo &tile,
                        int64_t channel) {
  if (channel < 0 || std::cmp_greater_equal(channel, tile.limits().channels))
    refuseChannel(check, op, tile, channel);
}

void checkRepeatCount(Checker &check, Operation *op, int64_t count) {
  if (count != 0 && check.firstGeneration())
    check.error(Rule::BadDescriptor, op, "the channels of ", check.device.name,
                " cannot repeat a task");
  else if (count < 0 || std::cmp_greater_equal(count, maxTaskRuns))
    check.error(Rule::BadDescriptor, op, "a task can repeat 0 to ",
                maxTaskRuns - 1, " times, and not ", count);
}

static void checkProgram(Checker &check, Operation *op) {
  if (!check.tile(op, op->getOperand(0), kindOfProgram(op)))
    return;
  Region &body = op->getRegion(0);
  if (body.empty() || body.getNumArguments() != 0)
    check.fatal(op, nameOf(op),
                " needs a body without arguments that ends with aie.end");
  else
    checkDescriptorBlocks(check, op);
}

static SmallVector<Block *> chainOf(DmaStartOp start) {
  llvm::SetVector<Block *> chain;
  Block *block = start.getDest();
  while (chain.insert(block) && block->getNumSuccessors() == 1)
    block = block->getSuccessor(0);
  return llvm::to_vector(chain);
}

static SmallVector<Block *> chainOf(DmaOp channel) {
  return llvm::map_to_vector(channel.getBds(),
                             [](Region &region) { return &region.front(); });
}

/// The last channels of a mem tile do not reach its neighbours.
static void checkStaysHome(Checker &check, Operation *channel, int32_t number,
                           ArrayRef<Block *> chain) {
  Value home = dmaOwner(channel)->getOperand(0);
  for (Block *block : chain) {
    for (Operation &user : *block) {
      if (!isa<DmaBdOp, UseLockOp>(user) || !check.usable(&user))
        continue;
      Operation *thing = user.getOperand(0).getDefiningOp();
      if (!isa_and_nonnull<BufferOp, LockOp>(thing) || !check.usable(thing) ||
          check.sameTile(thing->getOperand(0), home))
        continue;
      check
          .error(Rule::OutOfReach, &user, "channel ", number,
                 " of a mem tile reaches only its own tile's ",
                 isa<LockOp>(thing) ? "locks" : "memory")
          .note(idOf(channel), "the channel is started here")
          .note(idOf(thing), "this is on another tile");
    }
  }
}

/// Such a channel runs whichever BD a packet's header names.
static void checkOutOfOrder(Checker &check, Operation *channel,
                            ArrayRef<Block *> chain) {
  DenseMap<Value, Block *> releasers;
  SmallVector<DmaBdOp> descriptors;
  for (Block *block : chain) {
    llvm::append_range(descriptors, check.opsIn<DmaBdOp>(*block));
    for (UseLockOp use : check.opsIn<UseLockOp>(*block))
      if (use.getAction() == LockAction::Release)
        releasers.try_emplace(use.getLock(), block);
  }
  if (llvm::all_of(chain,
                   [](Block *each) { return each->getOps<DmaBdOp>().empty(); }))
    check.error(channel, "an out_of_order channel needs a BD");
  for (DmaBdOp descriptor : descriptors) {
    Block *block = descriptor->getBlock();
    auto waitsForAnother = [&](UseLockOp use) {
      return use.getAction() != LockAction::Release &&
             releasers.lookup_or(use.getLock(), block) != block;
    };
    if (!hasHeader(descriptor))
      check.error(Rule::BadDescriptor, descriptor,
                  "a BD of an out_of_order channel needs a packet");
    else if (descriptor.getOutOfOrderId())
      check.error(Rule::BadDescriptor, descriptor,
                  "out_of_order_id belongs on the BD that sends");
    else if (llvm::any_of(check.opsIn<UseLockOp>(*block), waitsForAnother))
      check.error(Rule::BadDescriptor, descriptor,
                  "this waits for a lock from another BD of its "
                  "out_of_order channel, which may come later");
  }
}

/// The rules that `aie.dma_start` and `aie.dma` share.
template <typename Op>
static void checkChannel(Checker &check, Op op) {
  Operation *program = dmaOwner(op);
  std::optional<TileInfo> tile = dmaTile(check, program);
  if (!tile)
    return;
  const TileLimits &limits = tile->limits();
  bool sends = op.getChannelDir() == ChannelDir::MM2S;
  int32_t number = op.getChannelIndex();
  if (std::cmp_greater_equal(number, limits.channels)) {
    if (check.strict)
      refuseChannel(check, op, *tile, number)
          .note(idOf(program), "it is part of this DMA program");
  } else if (limits.farChannels != 0 &&
             std::cmp_greater_equal(number, limits.farChannels)) {
    checkStaysHome(check, op, number, chainOf(op));
  }
  checkRepeatCount(check, op, op.getRepeatCount());

  if (op.getPadValue() != 0 && (tile->kind != TileKind::Memory || !sends))
    check.error(op, "only an MM2S channel of a mem tile has a pad_value");
  else if (op.getPadValue() != 0 && !check.device.architecture->padValue)
    check.error(op, check.device.name, " can pad only with zero");

  if (!op.getOutOfOrder())
    return;
  if (sends)
    check.error(op, "only an S2MM channel can be out_of_order");
  else if (check.firstGeneration())
    check.error(op, check.device.name, " has no out_of_order channels");
  else
    checkOutOfOrder(check, op, chainOf(op));
}

static void checkOp(Checker &check, DmaStartOp op) {
  if (FlatSymbolRefAttr endpoint = op.getEndpointAttr())
    check.resolve<RouteEndpointOp>(op, endpoint, "an aie.route_endpoint");
  checkChannel(check, op);
}

static void checkOp(Checker &check, DmaOp op) {
  if (!op->getParentRegion()->hasOneBlock()) {
    check.fatal(op, "aie.dma cannot be mixed with aie.dma_start or with "
                    "other blocks");
    return;
  }
  if (llvm::any_of(chainOf(op),
                   [](Block *each) { return each->getOps<DmaBdOp>().empty(); }))
    check.error(op, "each region of aie.dma needs an aie.dma_bd");
  checkChannel(check, op);
}

static void checkOp(Checker &check, ShimDmaAllocationOp op) {
  std::optional<TileInfo> tile = check.tile(op, op.getTile());
  if (tile &&
      (tile->kind != TileKind::BareShim || (check.strict && !op.getPlio())))
    check.tile(op, op.getTile(), TileKind::Shim);
}

/// The rules that a core's push and its wait share. Gives the core's tile.
static std::optional<TileInfo> checkQueueUse(Checker &check, Operation *op,
                                             int32_t channel) {
  TileInfo tile = {&check.device, TileKind::Core, {}, {}};
  if (!op->getParentOfType<CoreOp>() && !op->getParentOfType<func::FuncOp>())
    check.error(op, nameOf(op), " must be inside an aie.core");
  else if (check.firstGeneration())
    check.error(op, "the cores of ", check.device.name,
                " cannot reach their task queues");
  else if (std::cmp_greater_equal(channel, tile.limits().channels))
    refuseChannel(check, op, tile, channel);
  else
    return tile;
  return std::nullopt;
}

static void checkOp(Checker &check, DmaPushQueueOp op) {
  std::optional<TileInfo> tile = checkQueueUse(check, op, op.getChannelIndex());
  if (!tile)
    return;
  if (op.getBdId().has_value() == op.getBdTag().has_value())
    check.error(op, "a push names its first BD by either bd_id or bd_tag");
  else if (std::cmp_greater_equal(op.getBdId().value_or(0),
                                  tile->limits().descriptors))
    check.error(Rule::BadDescriptor, op, "a core tile has ",
                tile->limits().descriptors, " BDs, and none with the number ",
                *op.getBdId());
  else if (op.getOutOfOrder() && op.getChannelDir() == ChannelDir::MM2S)
    check.error(op, "only an S2MM channel can be out_of_order");
  else
    checkRepeatCount(check, op, op.getRepeatCount());
}

void checkDmaOp(Checker &check, Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<MemOp, MemTileDmaOp, ShimDmaOp>(
          [&](auto) { checkProgram(check, op); })
      .Case<DmaStartOp, DmaOp, ShimDmaAllocationOp, DmaPushQueueOp>(
          [&](auto each) { checkOp(check, each); })
      .Case([&](DmaPollQueueOp each) {
        checkQueueUse(check, op, each.getChannelIndex());
      })
      .Case([&](DmaBdOp each) { checkDescriptor(check, each); })
      .Case([&](BdChainOp) {
        if (check.strict)
          checkDescriptorBlocks(check, op);
      })
      .Case([&](DmaBdPacketOp each) {
        if (check.strict)
          checkPacket(check, op, each.getPacketType(), each.getPacketId());
      })
      .Case([&](NextBdOp) {
        if (check.strict && !dmaOwner(op) &&
            !op->getParentOfType<func::FuncOp>())
          check.error(op, "aie.next_bd must be inside a DMA program or task");
      });
}

} // namespace tileproof::rules
