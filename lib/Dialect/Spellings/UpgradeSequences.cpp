// Upgrades runtime sequences, their instructions and the shim channels that
// they name.

#include "Dialect/IR/Queries.h"
#include "Dialect/IR/SequenceOps.h"
#include "Dialect/IR/TraceOps.h"
#include "Dialect/Spellings/OldNames.h"
#include "Dialect/Spellings/Steps.h"
#include "Target/Registers.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tileproof::aie {

static void upgradeAddressPatch(aiex::AddressPatchOp op) {
  if (op->getNumOperands() != 0)
    return;
  literalsToOperands(op, 0, {"arg_plus"});
  op.getProperties().operandSegmentSizes = {0, 1, 0};
}

static void upgradeRtpWrite(aiex::RtpWriteOp op) {
  literalsToOperands(op, 0, {"value"});
  if (auto name = take<StringAttr>(op, "buffer_sym_name"))
    op.setBufferAttr(FlatSymbolRefAttr::get(name));
}

/// These came later, and newer compilers insist on them.
static void addMissingFields(aiex::WriteBdOp op) {
  for (StringRef name :
       {"d2_size", "d0_zero_before", "d1_zero_before", "d2_zero_before",
        "d0_zero_after", "d1_zero_after", "d2_zero_after"})
    if (!op->getAttr(name))
      op->setAttr(name, Builder(op).getI32IntegerAttr(0));
}

void upgradeInstruction(Operation *op) {
  auto literals = [op](ArrayRef<StringRef> names) {
    literalsToOperands(op, 0, names);
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case<aiex::AddressPatchOp>(upgradeAddressPatch)
      .Case<aiex::RtpWriteOp>(upgradeRtpWrite)
      .Case<aiex::WriteBdOp>(addMissingFields)
      .Case([&](aiex::SetLockOp) { literalsToOperands(op, 1, {"value"}); })
      .Case([&](aiex::Write32Op) { literals({"address", "value"}); })
      .Case(
          [&](aiex::MaskWrite32Op) { literals({"address", "value", "mask"}); })
      .Case([&](aiex::PushQueueOp) { literals({"repeat_count", "bd_id"}); })
      .Case([&](aiex::SyncOp) {
        literals(
            {"column", "row", "direction", "channel", "column_num", "row_num"});
      })
      .Case([](TraceHostConfigOp config) {
        if (config.getArgIdx() != -1)
          return;
        config.removeArgIdxAttr();
        config.setReuseOutputBuffer(true);
      });
}

/// The op of a shim tile, moved or made so that `user` can use it.
static Value shimTileFor(Operation *user, int32_t column) {
  Block *block = user->getBlock();
  for (TileOp tile : block->getOps<TileOp>()) {
    if (!tile.getColAttr() || !tile.getRowAttr() ||
        tile->getNumResults() != 1 || tile.getCoord() != Coord{column, 0})
      continue;
    if (user->isBeforeInBlock(tile))
      tile->moveBefore(user);
    return tile->getResult(0);
  }
  OpBuilder builder(user);
  return TileOp::create(builder, user->getLoc(), builder.getIndexType(), column,
                        0, StringAttr());
}

void upgradeAllocation(ShimDmaAllocationOp op, SymbolTableCollection &symbols) {
  std::optional<int32_t> column = takeNumber(op, "col");
  if (!column || !op.getSymNameAttr())
    return;
  op->insertOperands(0, shimTileFor(op, *column));

  // The name used to belong to a global that was declared for that alone.
  if (!isa<DeviceOp>(op->getParentOp()))
    return;
  for (auto global :
       llvm::make_early_inc_range(op->getBlock()->getOps<memref::GlobalOp>())) {
    if (global.getSymNameAttr() != op.getSymNameAttr() ||
        global.getInitialValueAttr() || global->getNumResults() != 0)
      continue;
    global.erase();
    symbols.invalidateSymbolTable(op->getParentOp());
  }
}

static bool wasForShim(Operation *op) {
  auto name = dyn_cast_or_null<StringAttr>(op->getDiscardableAttr(renamedMark));
  return name && name.getValue().contains("shimtile");
}

void upgradeShimPush(aiex::PushQueueOp op, SymbolTableCollection &symbols) {
  if (!wasForShim(op))
    return;
  auto name = take<FlatSymbolRefAttr>(op, "metadata");
  auto channel =
      name ? symbols.lookupNearestSymbolFrom<ShimDmaAllocationOp>(op, name)
           : nullptr;
  auto tile = channel && channel->getNumOperands() == 1
                  ? channel->getOperand(0).getDefiningOp<TileOp>()
                  : nullptr;
  if (!tile || !channel.getChannelIndexAttr()) {
    op.emitOpError("needs a 'metadata' that names an aie.shim_dma_allocation");
    return;
  }
  op.setColumnAttr(tile.getColAttr());
  op.setRow(0);
  op.setDirectionAttr(channel.getChannelDirAttr());
  op.setChannel(static_cast<int32_t>(channel.getChannelIndex()));
}

/// `ddr_id` named the host's buffer, which a patch does now.
void upgradeShimDescriptor(aiex::WriteBdOp op) {
  if (!wasForShim(op))
    return;
  op.setRow(0);
  op->removeDiscardableAttr("column_num");
  std::optional<int32_t> argument = takeNumber(op, "ddr_id");
  if (!argument || !op.getColumnAttr() || !op.getBdIdAttr() ||
      !op.getBufferOffsetAttr())
    return;
  // npu1 was the only NPU of the time.
  uint32_t address = addressWordOf(aie2, {op.getColumn(), 0}, op.getBdId());
  OpBuilder builder(op.getContext());
  builder.setInsertionPointAfter(op);
  OperationState state(op.getLoc(), aiex::AddressPatchOp::getOperationName());
  state.addAttribute("addr", builder.getUI32IntegerAttr(address));
  state.addAttribute("arg_idx", builder.getI32IntegerAttr(*argument));
  state.addAttribute("arg_plus", op.getBufferOffsetAttr());
  upgradeInstruction(builder.create(state));
  op.setBufferOffset(0);
}

static bool looksLikeSequence(func::FuncOp function) {
  if (function->getNumRegions() != 1 || function->getNumResults() != 0 ||
      !function.getSymNameAttr() || !function.getBody().hasOneBlock())
    return false;
  Block &body = function.getBody().front();
  return !body.empty() && isa<func::ReturnOp>(body.back()) &&
         body.back().getNumOperands() == 0 &&
         body.back().getNumResults() == 0 &&
         function
             .walk([](Operation *op) {
               return op->getName().getStringRef().starts_with("aiex.npu.")
                          ? WalkResult::interrupt()
                          : WalkResult::advance();
             })
             .wasInterrupted();
}

void upgradeSequenceFunctions(DeviceOp device) {
  if (device->getNumRegions() != 1)
    return;
  auto functions = llvm::filter_to_vector(
      device.getBodyRegion().getOps<func::FuncOp>(), looksLikeSequence);
  if (functions.empty())
    return;
  llvm::DenseSet<StringAttr> named;
  device.walk([&](Operation *op) {
    op->getAttrDictionary().walk(
        [&](SymbolRefAttr use) { named.insert(use.getRootReference()); });
  });
  for (func::FuncOp function : functions) {
    if (named.contains(function.getSymNameAttr()))
      continue;
    OpBuilder builder(function);
    auto sequence = RuntimeSequenceOp::create(
        builder, function.getLoc(), function.getSymNameAttr(), BoolAttr());
    compilersOf(device.getContext())
        .noteSpellingBefore(Feature::SequencesInAie);
    sequence.getBody().takeBody(function.getBody());
    sequence.getBody().front().back().erase();
    function.erase();
  }
}

} // namespace tileproof::aie
