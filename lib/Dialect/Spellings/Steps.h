// The steps of the upgrade. None may trust the op that it is given: the
// verifier has not run, so any attribute or operand may be missing.

#ifndef TILEPROOF_DIALECT_SPELLINGS_STEPS_H
#define TILEPROOF_DIALECT_SPELLINGS_STEPS_H

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/RegisterOps.h"

namespace tileproof::aie {

/// Removes an attribute that the op no longer has, if it is of the given kind.
template <typename Attr>
Attr take(mlir::Operation *op, llvm::StringRef name) {
  auto found = mlir::dyn_cast_or_null<Attr>(op->getDiscardableAttr(name));
  if (found)
    op->removeDiscardableAttr(name);
  return found;
}

/// The low 32 bits of an integer attribute, which is removed.
std::optional<int32_t> takeNumber(mlir::Operation *op, llvm::StringRef name);

/// Turns the named attributes into constant operands, if the op has only
/// `others` so far.
void literalsToOperands(mlir::Operation *op, unsigned others,
                        llvm::ArrayRef<llvm::StringRef> names);

/// Replaces each op of the `AIE` and `AIEX` dialects with the registered one.
void rebuildGenericOps(mlir::ModuleOp module);

void upgradeFifo(FifoOp op);
void upgradeLink(FifoLinkOp op, mlir::SymbolTableCollection &symbols);
/// Gives an acquire one result for each object, in place of its subview.
void foldSubview(FifoAcquireOp op);

/// Upgrades `op` if it is an instruction of a runtime sequence.
void upgradeInstruction(mlir::Operation *op);
void upgradeAllocation(ShimDmaAllocationOp op,
                       mlir::SymbolTableCollection &symbols);
/// These two leave alone an op that was not written with `shimtile`.
void upgradeShimPush(aiex::PushQueueOp op,
                     mlir::SymbolTableCollection &symbols);
void upgradeShimDescriptor(aiex::WriteBdOp op);
/// Turns each function that holds instructions, and that nothing names, into a
/// runtime sequence.
void upgradeSequenceFunctions(DeviceOp device);

/// Restates what meant something else to the compilers that read the text.
/// `spelt` are all of those, whichever one the user names.
void restateOldMeanings(DeviceOp device, const Compilers &spelt);

} // namespace tileproof::aie

#endif
