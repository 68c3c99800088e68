// The attributes that mlir-aie has added to ops which a release of ours already
// had. They stay outside the ops' definitions, so that its bytecode is read.

#ifndef TILEPROOF_DIALECT_IR_LATERATTRIBUTES_H
#define TILEPROOF_DIALECT_IR_LATERATTRIBUTES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

namespace tileproof::aie {

/// The names of those that an op may have.
llvm::SmallVector<llvm::StringRef> laterAttributeNames(mlir::Operation *op);

/// Nothing unless the op has an integer of that name.
std::optional<uint32_t> laterNumber(mlir::Operation *op, llvm::StringRef name);

/// Whether a fifo or a DMA endpoint asks its core to push a task for each
/// object that it releases.
bool asksForPushes(mlir::Operation *op);

} // namespace tileproof::aie

#endif
