// The rules of a runtime sequence's transfers, tasks, resets and changes of
// configuration.

#include "Dialect/Verify/Rules.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace tileproof::aie;
using namespace tileproof::aiex;

namespace tileproof::rules {

static bool checkInSequence(Checker &check, Operation *op) {
  if (op->getParentOfType<RuntimeSequenceOp>())
    return true;
  check.fatal(op, nameOf(op), " must be inside an aie.runtime_sequence");
  return false;
}

Operation *symbolScope(Checker &check, Operation *op) {
  auto configure = op->getParentOfType<ConfigureOp>();
  if (!configure)
    return check.deviceOp;
  return check.find<DeviceOp>(configure.getSymbolAttr(), check.module());
}

static void checkChannelName(Checker &check, Operation *op,
                             FlatSymbolRefAttr name) {
  Operation *scope = symbolScope(check, op);
  if (!scope || (scope != check.deviceOp && channelTile(check, name)))
    return;
  Operation *found = check.resolve<FifoOp, ShimDmaAllocationOp, RouteEndpointOp,
                                   DmaEndpointOp>(
      op, name, "an aie.objectfifo or an aie.shim_dma_allocation", scope);
  if (check.strict && isa_and_nonnull<FifoOp>(found) &&
      scope == check.deviceOp && !channelTile(check, name))
    check
        .error(
            op, symbol(name.getValue()),
            " has no end on a shim tile with a DMA, so the host cannot use it")
        .note(idOf(found), "it is defined here");
}

static void checkOp(Checker &check, MemcpyNdOp op) {
  if (check.strict)
    checkChannelName(check, op, op.getMetadataAttr());
  checkTransfer(check, op);
}

static void checkOp(Checker &check, DmaWaitOp op) {
  // Any symbol will do until the fifos are lowered.
  if (check.strict || !check.defines(op.getSymbolAttr()))
    checkChannelName(check, op, op.getSymbolAttr());
}

static void checkOp(Checker &check, SetLockOp op) {
  if (!checkInSequence(check, op))
    return;
  std::optional<int64_t> value = getConstantIntValue(op.getValue());
  if (!op.getLock().getDefiningOp<LockOp>())
    check.error(op, "aiex.set_lock needs a lock that comes from aie.lock");
  else if (check.firstGeneration())
    check.error(op, "the locks of ", check.device.name, " cannot be set");
  else if (value && (*value < 0 || *value > maxLockValue))
    check.error(Rule::LockOutOfRange, op, "a lock holds 0 to ", maxLockValue,
                ", and not ", *value);
}

static void checkOp(Checker &check, BufferClearOp op) {
  std::optional<TileInfo> tile = check.tile(op, op.getTile());
  if (!tile || !checkInSequence(check, op))
    return;
  uint64_t end = op.getAddress() + uint64_t{wordBytes} * op.getLength();
  if (tile->limits().memoryBytes == 0)
    check.error(op, describe(*tile), " has no memory to clear");
  else if (op.getAddress() % wordBytes != 0)
    check.error(op, "only whole words are cleared, and byte ", op.getAddress(),
                " is not the start of one");
  else if (end > tile->limits().memoryBytes)
    check.error(Rule::OutOfReach, op, "this clears up to byte ", end - 1,
                ", but ", describe(*tile), " has only ",
                tile->limits().memoryBytes);
}

static void checkTaskBody(Checker &check, Operation *task) {
  Region &body = task->getRegion(0);
  if (!check.strict) {
    checkChained(check, body);
    return;
  }
  if (body.empty())
    check.error(task, "a task needs an aie.dma_bd");
  checkDescriptorBlocks(check, task);
}

static void checkOp(Checker &check, ConfigureTaskOp op) {
  if (!checkInSequence(check, op))
    return;
  std::optional<TileInfo> tile = check.tile(op, op.getTile());
  if (!tile)
    return;
  if (check.strict && tile->limits().channels == 0) {
    check.fatal(op, describe(*tile), " has no DMA");
    return;
  }
  checkTaskBody(check, op);
  if (!check.strict)
    return;
  checkChannelNumber(check, op, *tile, op.getChannel());
  checkPacket(check, op, op.getPacketAttr());
}

static void checkOp(Checker &check, ConfigureTaskForOp op) {
  if (!checkInSequence(check, op) || !check.strict)
    return;
  checkChannelName(check, op, op.getAllocAttr());
  checkTaskBody(check, op);
}

static void checkTaskUse(Checker &check, Operation *op) {
  if (!checkInSequence(check, op) || !check.strict)
    return;
  // A task may also come out of a loop or a branch.
  Operation *source = op->getOperand(0).getDefiningOp();
  if (source && (isa_and_nonnull<AieDialect>(source->getDialect()) ||
                 isa<arith::ConstantOp>(source)))
    check.error(op, nameOf(op), " needs a task, and is given the result of ",
                nameOf(source));
}

static void checkArguments(Checker &check, Operation *call, ValueRange given,
                           Operation *callee) {
  TypeRange wanted = callee->getRegion(0).getArgumentTypes();
  std::string name = symbol(SymbolTable::getSymbolName(callee));
  if (given.size() != wanted.size()) {
    check
        .error(call, name, " takes ", counted(wanted.size(), "argument"),
               ", and is given ", given.size())
        .note(idOf(callee), "it is defined here");
    return;
  }
  for (auto [number, type] : llvm::enumerate(given.getTypes()))
    if (type != wanted[number])
      check
          .error(call, "argument ", number, " of ", name, " is ",
                 debugString(wanted[number]), ", and is given ",
                 debugString(type))
          .note(idOf(callee), "it is defined here");
}

template <typename Op>
static BdChainOp checkChainStart(Checker &check, Op op) {
  if (!checkInSequence(check, op))
    return nullptr;
  auto chain =
      check.resolveAs<BdChainOp>(op, op.getSymbolAttr(), "an aie.bd_chain");
  if (chain)
    checkArguments(check, op, op.getArgs(), chain);
  return chain;
}

static void checkOp(Checker &check, StartBdChainOp op) {
  BdChainOp chain = checkChainStart(check, op);
  std::optional<TileInfo> tile = check.tile(op, op.getTile());
  if (!chain || !tile || !check.strict)
    return;
  checkChannelNumber(check, op, *tile, op.getChannel());
  // The chain's own buffers come within this tile's reach only now.
  for (DmaBdOp descriptor : check.opsIn<DmaBdOp>(chain.getBody())) {
    auto buffer = descriptor.getBuffer().getDefiningOp<BufferOp>();
    std::optional<TileInfo> owner = buffer && check.usable(buffer)
                                        ? tileInfo(buffer.getTile())
                                        : std::nullopt;
    if (owner && owner->coord() && tile->coord() &&
        !check.device.dmaWindow(*tile->coord(), *owner->coord()))
      check
          .error(Rule::OutOfReach, op, "the DMA of tile ", *tile->coord(),
                 " cannot reach a buffer of tile ", *owner->coord())
          .note(idOf(descriptor), "the chain uses it here");
  }
}

static void checkOp(Checker &check, StartBdChainForOp op) {
  if (check.strict && checkChainStart(check, op))
    checkChannelName(check, op, op.getAllocAttr());
}

template <typename Op>
static void checkPoolUse(Checker &check, Op op) {
  if (!checkInSequence(check, op))
    return;
  std::optional<TileInfo> tile = check.tile(op, {op.getColumn(), op.getRow()});
  if (!tile || (!op.getPartitionBegin() && !op.getPartitionEnd()))
    return;
  int32_t begin = op.getPartitionBegin().value_or(-1);
  int32_t end = op.getPartitionEnd().value_or(-1);
  if (begin < 0 || end <= begin ||
      std::cmp_greater(end, tile->limits().descriptors))
    check.error(op, "a partition must be a range within the ",
                tile->limits().descriptors, " BDs of ", describe(*tile),
                ", and [", begin, ", ", end, ") is not");
}

static bool checkResettable(Checker &check, Operation *op) {
  if (!checkInSequence(check, op))
    return false;
  if (check.firstGeneration())
    check.error(op, check.device.name, " does not support ", nameOf(op));
  return !check.firstGeneration();
}

static void checkOp(Checker &check, ChannelResetOp op) {
  std::optional<TileInfo> tile = check.tile(op, op.getTile());
  if (!tile || !checkInSequence(check, op))
    return;
  if (tile->limits().memoryBytes == 0)
    check.error(op, "the channels of a shim tile cannot be reset");
  else
    checkChannelNumber(check, op, *tile, op.getChannel());
}

static void checkOp(Checker &check, ChannelResetForOp op) {
  if (checkResettable(check, op) &&
      (check.strict || check.defines(op.getObjfifoAttr())))
    check.resolve<FifoOp, FifoRearmBindingOp>(op, op.getObjfifoAttr(),
                                              "an aie.objectfifo");
}

static void checkOp(Checker &check, CoreResetOp op) {
  if (checkResettable(check, op))
    check.tile(op, op.getTile(), TileKind::Core);
}

static void checkOp(Checker &check, ConfigureOp op) {
  auto other = check.resolveAs<DeviceOp>(op, op.getSymbolAttr(),
                                         "an aie.device", check.module());
  if (!other)
    check.discard(op);
  else if (other.getDevice() != check.deviceOp.getDevice())
    check
        .error(op, symbol(op.getSymbol()), " is for ",
               stringifyDeviceName(other.getDevice()),
               ", and this sequence runs on ", check.device.name)
        .note(idOf(other), "it is defined here");
}

/// Whether running `start` leads, through `aiex.run`, to running `target`.
static bool leadsTo(Checker &check, RuntimeSequenceOp start,
                    Operation *target) {
  llvm::SetVector<Operation *> reached;
  reached.insert(start);
  for (size_t next = 0; next < reached.size(); ++next) {
    for (auto configure :
         check.opsIn<ConfigureOp>(reached[next]->getRegion(0))) {
      auto device =
          check.find<DeviceOp>(configure.getSymbolAttr(), check.module());
      if (!device)
        continue;
      for (RunOp run : check.opsIn<RunOp>(configure.getBody()))
        if (auto callee = check.find<RuntimeSequenceOp>(
                run.getRuntimeSequenceSymbolAttr(), device))
          reached.insert(callee);
    }
  }
  return reached.contains(target);
}

static void checkOp(Checker &check, RunOp op) {
  Operation *device = check.strict ? symbolScope(check, op) : nullptr;
  if (!device)
    return;
  auto callee = check.resolveAs<RuntimeSequenceOp>(
      op, op.getRuntimeSequenceSymbolAttr(),
      "a runtime sequence of the configured device", device);
  if (!callee)
    return;
  checkArguments(check, op, op.getArgs(), callee);
  if (leadsTo(check, callee, op->getParentOfType<RuntimeSequenceOp>()))
    check.error(op, symbol(callee.getSymName()),
                " runs this sequence in turn, without end");
}

static void checkOp(Checker &check, AssertBdFieldOp op) {
  std::optional<int64_t> value = getConstantIntValue(op.getValue());
  if (value && (*value < 0 || *value > op.getMax()))
    check.error(op, "this always fails: ", *value, " is not from 0 to ",
                op.getMax());
}

static void checkOp(Checker &check, AssertBdDivisibleOp op) {
  std::optional<int64_t> value = getConstantIntValue(op.getValue());
  if (value && *value % op.getDivisor() != 0 &&
      (*value != 1 || !op.getAllowUnit()))
    check.error(op, "this always fails: ", op.getDivisor(), " does not divide ",
                *value);
}

void checkSequenceOp(Checker &check, Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<MemcpyNdOp, DmaWaitOp, SetLockOp, ConfigureTaskOp,
            ConfigureTaskForOp, StartBdChainOp, StartBdChainForOp,
            ChannelResetOp, ChannelResetForOp, CoreResetOp, ConfigureOp, RunOp,
            AssertBdFieldOp, AssertBdDivisibleOp, BufferClearOp>(
          [&](auto each) { checkOp(check, each); })
      .Case<StartTaskOp, AwaitTaskOp, FreeTaskOp>(
          [&](auto) { checkTaskUse(check, op); })
      .Case<BdPoolPopOp, BdPoolPushOp>(
          [&](auto each) { checkPoolUse(check, each); });
  if (check.strict && nameOf(op).starts_with("aiex.npu.") &&
      op->getParentOfType<CoreOp>())
    check.error(op, nameOf(op),
                " is an instruction for the host, and not for a core");
}

} // namespace tileproof::rules
