// The rules of a compiled sequence's instructions, and of the scratchpad.

#include "Dialect/Verify/Rules.h"

#include "Target/BdLimits.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace tileproof::aie;
using namespace tileproof::aiex;

namespace tileproof::rules {

constexpr uint32_t scratchpadWords = 32;

static void checkBufferName(Checker &check, Operation *op,
                            FlatSymbolRefAttr name) {
  Operation *scope = symbolScope(check, op);
  if (name && check.strict && scope && !check.find<BufferOp>(name))
    check.resolve<BufferOp>(op, name, "an aie.buffer", scope);
}

template <typename Op>
static void checkBase(Checker &check, Op op) {
  checkBufferName(check, op, op.getBufferAttr());
  if (check.strict && op.getColumn() && op.getRow())
    check.tile(op, {*op.getColumn(), *op.getRow()});
}

static void checkField(Checker &check, Operation *op, const TileInfo &tile,
                       std::string_view name, int64_t value, uint64_t most) {
  if (value < 0 || std::cmp_greater(value, most))
    check.error(Rule::BadDescriptor, op, "on a ", nameOf(tile.kind), ", ", name,
                most == 0 ? " must be " : " is 0 to ", most, ", and not ",
                value);
}

/// The tile of an instruction that names one with a DMA by its numbers.
template <typename Op>
static std::optional<TileInfo> dmaTileOf(Checker &check, Op op) {
  if (!check.strict)
    return std::nullopt;
  std::optional<TileInfo> tile = check.tile(op, {op.getColumn(), op.getRow()});
  if (!tile || tile->limits().channels != 0)
    return tile;
  check.error(op, describe(*tile), " has no DMA");
  return std::nullopt;
}

static void checkOp(Checker &check, PushQueueOp op) {
  std::optional<TileInfo> tile = dmaTileOf(check, op);
  if (!tile)
    return;
  checkChannelNumber(check, op, *tile, op.getChannel());
  if (std::optional<int64_t> id = getConstantIntValue(op.getBdId()))
    checkField(check, op, *tile, "bd_id", *id, tile->limits().descriptors - 1);
  if (std::optional<int64_t> count = getConstantIntValue(op.getRepeatCount()))
    checkRepeatCount(check, op, *count);
}

static void checkOp(Checker &check, WriteBdOp op) {
  std::optional<TileInfo> tile = dmaTileOf(check, op);
  if (!tile || check.firstGeneration())
    return;
  using enum BdField;
  auto field = [&](std::string_view name, int64_t value, BdField kind,
                   unsigned dimension = 0) {
    // These are written as the register holds them, less one.
    bool biased = kind != Size && kind != Padding;
    checkField(check, op, *tile, name, value,
               largestIn(tile->limits(), kind, dimension) - biased);
  };
  checkField(check, op, *tile, "bd_id", op.getBdId(),
             tile->limits().descriptors - 1);
  // A single run is sent by its length alone.
  if (op.getD1Size() != 1 || op.getIterationSize() != 0)
    field("d0_size", op.getD0Size(), Size, 0);
  field("d1_size", op.getD1Size(), Size, 1);
  if (tile->kind == TileKind::Shim)
    checkField(check, op, *tile, "d2_size", op.getD2Size(), 0);
  field("d0_stride", op.getD0Stride(), Stride, 0);
  field("d1_stride", op.getD1Stride(), Stride, 1);
  field("d2_stride", op.getD2Stride(), Stride, 2);
  field("iteration_size", op.getIterationSize(), IterationSize);
  field("iteration_stride", op.getIterationStride(), IterationStride);
  field("d0_zero_before", op.getD0ZeroBefore(), Padding, 0);
  field("d0_zero_after", op.getD0ZeroAfter(), Padding, 0);
  field("d1_zero_before", op.getD1ZeroBefore(), Padding, 1);
  field("d1_zero_after", op.getD1ZeroAfter(), Padding, 1);
  field("d2_zero_before", op.getD2ZeroBefore(), Padding, 2);
  field("d2_zero_after", op.getD2ZeroAfter(), Padding, 2);
  checkPacket(check, op, op.getPacketType(), op.getPacketId());
  checkBurst(check, op, tile->kind, op.getBurstLength());
}

static void checkOp(Checker &check, AddressPatchOp op) {
  if (!op.getAddrVal() && !op.getAddrAttr())
    check.error(op, "a patch needs the 'addr' of the register that it writes");
  if (!op.getBuffer() && !op.getArgIdx())
    check.error(op, "a patch needs an 'arg_idx' or a buffer");
}

static DeviceOp resolveDevice(Checker &check, Operation *op,
                              FlatSymbolRefAttr name) {
  return check.resolveAs<DeviceOp>(op, name, "an aie.device", check.module());
}

/// Walks back from an op through the loads of its sequence, and on through
/// those of the dispatch before.
static LoadPdiOp loadBefore(Operation *op) {
  Operation *each = op;
  do {
    each = each->getPrevNode() ? each->getPrevNode() : &op->getBlock()->back();
  } while (each != op && !isa<LoadPdiOp>(each));
  return dyn_cast<LoadPdiOp>(each);
}

static void checkOp(Checker &check, WriteConfigOp op) {
  if (!resolveDevice(check, op, op.getDeviceRefAttr()))
    return;
  LoadPdiOp reset = loadBefore(op);
  if (reset && !check.usable(reset))
    return;
  auto loaded =
      reset && reset->isBeforeInBlock(op) && reset.getDeviceRef()
          ? check.find<DeviceOp>(reset.getDeviceRefAttr(), check.module())
          : nullptr;
  if (!loaded || !loaded.getBody()->without_terminator().empty())
    check.error(op, "aiex.npu.write_config needs a reset array, so a load_pdi "
                    "of an empty device must come before it");
  else if (loadBefore(reset).getDeviceRefAttr() == reset.getDeviceRefAttr())
    check
        .error(op, "the array is not reset here, as the firmware skips a load "
                   "of the device that it loaded last")
        .note(idOf(reset), "this is the load that is skipped");
}

static void checkOp(Checker &check, CreateScratchpadOp op) {
  if (op.getUsageType() != 0)
    check.error(op, "the only usage_type is 0");
  uint32_t size = op.getSize();
  if (size == 0 || size % wordBytes != 0 || size > scratchpadWords * wordBytes)
    check.error(op, "a scratchpad has 1 to ", scratchpadWords,
                " whole words, and not ", size, " bytes");
  auto sequence = op->getParentOfType<RuntimeSequenceOp>();
  if (!sequence)
    return;
  if (Operation *other =
          check.claim(op, cat("scratchpad ", sequence.getSymName())))
    check.error(op, "a sequence can have only one scratchpad")
        .note(idOf(other), "the other is made here");
}

static void checkOp(Checker &check, UpdateFromScratchpadOp op) {
  checkBase(check, op);
  uint32_t words = scratchpadWords;
  if (auto sequence = op->getParentOfType<RuntimeSequenceOp>())
    if (Operation *made =
            check.claimant(cat("scratchpad ", sequence.getSymName())))
      words =
          std::min(words, cast<CreateScratchpadOp>(made).getSize() / wordBytes);
  if (op.getStateTableIdx() >= words)
    check.error(op, "the scratchpad has ", counted(words, "word"),
                ", and no word ", op.getStateTableIdx());
}

static void checkOp(Checker &check, ReadParameterOp op) {
  if (!op->getParentOfType<CoreOp>())
    check.error(op, "only a core can read a scratchpad parameter");
  else if (op.getType().isF32())
    check.error(op, "a parameter loses its top two bits, so it cannot be f32");
  else
    check.resolve<ParameterOp>(op, op.getParameterAttr(),
                               "a scratchpad parameter of the module",
                               check.module());
}

void checkRegisterOp(Checker &check, Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<PushQueueOp, WriteBdOp, AddressPatchOp, WriteConfigOp,
            CreateScratchpadOp, UpdateFromScratchpadOp, ReadParameterOp>(
          [&](auto each) { checkOp(check, each); })
      .Case<Write32Op, MaskWrite32Op, MaskPollOp, BlockWriteOp,
            BlockWriteValuesOp>([&](auto each) { checkBase(check, each); })
      .Case([&](RtpWriteOp each) {
        checkBufferName(check, op, each.getBufferAttr());
      })
      .Case([&](WriteTeardownOp each) {
        resolveDevice(check, op, each.getDeviceRefAttr());
      })
      .Case([&](LoadPdiOp each) {
        if (check.strict && each.getDeviceRef())
          resolveDevice(check, op, each.getDeviceRefAttr());
      });
}

} // namespace tileproof::rules
