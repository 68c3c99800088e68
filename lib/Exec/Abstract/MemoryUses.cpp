#include "Exec/Abstract/MemoryUses.h"

#include "Dialect/IR/Queries.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Sums of many values are not worth following.
constexpr unsigned deepestTerm = 8;

/// Adds `value` times `factor`. False if that overflows.
bool addTerm(Linear &sum, OpFoldResult term, int64_t factor,
             unsigned depth = 0) {
  if (std::optional<int64_t> number = getConstantIntValue(term))
    return !llvm::MulOverflow(*number, factor, *number) &&
           !llvm::AddOverflow(sum.constant, *number, sum.constant);
  auto value = cast<Value>(term);
  Operation *op = depth < deepestTerm ? value.getDefiningOp() : nullptr;
  if (isa_and_nonnull<arith::AddIOp, arith::SubIOp>(op))
    return addTerm(sum, op->getOperand(0), factor, depth + 1) &&
           addTerm(sum, op->getOperand(1),
                   isa<arith::AddIOp>(op) ? factor : -factor, depth + 1);
  // A narrower type may cut a number short.
  if (isa_and_nonnull<arith::IndexCastOp, arith::ExtSIOp>(op) &&
      (value.getType().isIndex() || aie::bitWidth(value.getType()) >= 32))
    return addTerm(sum, op->getOperand(0), factor, depth + 1);
  if (isa_and_nonnull<arith::MulIOp>(op))
    for (unsigned side : {0, 1})
      if (std::optional<int64_t> by = getConstantIntValue(op->getOperand(side)))
        return !llvm::MulOverflow(factor, *by, factor) &&
               llvm::isInt<40>(factor) &&
               addTerm(sum, op->getOperand(1 - side), factor, depth + 1);
  sum.factors[value] += factor;
  return true;
}

bool addIndices(Linear &sum, Value memref, ArrayRef<OpFoldResult> indices) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!type || failed(type.getStridesAndOffset(strides, offset)))
    return false;
  return llvm::all_of(llvm::zip(indices, strides), [&](auto each) {
    auto [index, stride] = each;
    return llvm::isInt<32>(stride) &&
           addTerm(sum, index, stride * aie::elementBytes(type));
  });
}

Operation *viewOf(Value memref) {
  Operation *op = memref.getDefiningOp();
  return isa_and_nonnull<memref::SubViewOp, memref::ReinterpretCastOp,
                         memref::CastOp, memref::CollapseShapeOp,
                         memref::ExpandShapeOp, memref::ViewOp,
                         memref::AssumeAlignmentOp, memref::TransposeOp,
                         memref::MemorySpaceCastOp>(op)
             ? op
             : nullptr;
}

/// Adds how far a memref starts from its root.
bool addStart(Linear &sum, Value memref) {
  for (Operation *op = viewOf(memref); op; op = viewOf(op->getOperand(0))) {
    // This offset counts from the root, whatever views lie between.
    if (auto cast = dyn_cast<memref::ReinterpretCastOp>(op))
      return addTerm(sum, cast.getMixedOffsets().front(),
                     aie::elementBytes(cast.getType()));
    if (auto part = dyn_cast<memref::SubViewOp>(op);
        part && !addIndices(sum, part.getSource(), part.getMixedOffsets()))
      return false;
    if (auto bytes = dyn_cast<memref::ViewOp>(op);
        bytes && !addTerm(sum, bytes.getByteShift(), 1))
      return false;
  }
  return true;
}

MemoryUse useAt(Use use, Value memref, ValueRange indices, uint64_t bytes) {
  Linear offset;
  if (bytes != 0 && addStart(offset, memref) &&
      addIndices(offset, memref, getAsOpFoldResult(indices)) &&
      llvm::isInt<48>(offset.constant))
    return {use, rootOf(memref), std::move(offset), bytes};
  return {use, rootOf(memref)};
}

MemoryUse useOfWhole(Use use, Value memref) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  return useAt(use, memref, {},
               type && type.hasStaticShape() &&
                       type.areTrailingDimsContiguous(type.getRank())
                   ? aie::byteSize(type)
                   : 0);
}

/// Zero unless its elements are adjacent in the memref.
uint64_t bytesOf(VectorType vector, Value memref) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  return type && type.isLastDimUnitStride() &&
                 vector.getElementType() == type.getElementType() &&
                 vector.getRank() == 1
             ? vector.getNumElements() * aie::elementBytes(type)
             : 0;
}

} // namespace

Value rootOf(Value memref) {
  while (Operation *op = viewOf(memref))
    memref = op->getOperand(0);
  return memref;
}

bool isPrivate(Value root) {
  return isa_and_nonnull<memref::AllocaOp, memref::AllocOp,
                         memref::GetGlobalOp>(root.getDefiningOp());
}

SmallVector<MemoryUse, 2> memoryUsesOf(Operation *op) {
  if (auto load = dyn_cast<memref::LoadOp>(op); load && !load->use_empty())
    return {useAt(Use::Read, load.getMemref(), load.getIndices(),
                  aie::elementBytes(load.getMemRefType()))};
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return {useAt(Use::Write, store.getMemref(), store.getIndices(),
                  aie::elementBytes(store.getMemRefType()))};
  if (auto load = dyn_cast<vector::LoadOp>(op))
    return {useAt(Use::Read, load.getBase(), load.getIndices(),
                  bytesOf(load.getVectorType(), load.getBase()))};
  if (auto store = dyn_cast<vector::StoreOp>(op))
    return {useAt(Use::Write, store.getBase(), store.getIndices(),
                  bytesOf(store.getVectorType(), store.getBase()))};
  if (auto move = dyn_cast<VectorTransferOpInterface>(op);
      move && isa<MemRefType>(move.getBase().getType()))
    return {useAt(isa<vector::TransferReadOp>(op) ? Use::Read : Use::Write,
                  move.getBase(), move.getIndices(),
                  move.getMask() || move.hasOutOfBoundsDim() ||
                          !move.getPermutationMap().isMinorIdentity()
                      ? 0
                      : bytesOf(move.getVectorType(), move.getBase()))};
  if (auto copy = dyn_cast<memref::CopyOp>(op))
    return {useOfWhole(Use::Read, copy.getSource()),
            useOfWhole(Use::Write, copy.getTarget())};

  SmallVector<MemoryUse, 2> uses;
  if (op->hasTrait<OpTrait::IsTerminator>() ||
      isa<memref::LoadOp, memref::DimOp, arith::SelectOp>(op) ||
      (op->getNumResults() == 1 && viewOf(op->getResult(0))))
    return uses;
  op->walk([&](Operation *each) {
    for (Value operand : each->getOperands())
      if (isa<BaseMemRefType>(operand.getType()))
        uses.push_back(isa<func::CallOp>(each)
                           ? useOfWhole(Use::Either, operand)
                           : MemoryUse{Use::Write, rootOf(operand)});
  });
  return uses;
}

} // namespace tileproof
