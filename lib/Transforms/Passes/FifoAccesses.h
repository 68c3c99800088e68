// Turns a core's acquires and releases into uses of locks and buffers.

#ifndef TILEPROOF_TRANSFORMS_PASSES_FIFOACCESSES_H
#define TILEPROOF_TRANSFORMS_PASSES_FIFOACCESSES_H

#include "Dialect/IR/TileOps.h"

namespace tileproof::opt {

/// A `FifoEnd` of the configuration, as values of the IR.
struct LoweredEnd {
  llvm::SmallVector<mlir::Value> objects;
  llvm::SmallVector<mlir::Value> takes;
  llvm::SmallVector<mlir::Value> gives;
  bool produces = false;
  int32_t weight = 1;
};

/// Replaces `accesses`, which are all that `core` does with that end.
void lowerAccesses(aie::CoreOp core, llvm::ArrayRef<mlir::Operation *> accesses,
                   const LoweredEnd &end);

void useLock(mlir::OpBuilder &builder, mlir::Location where, mlir::Value lock,
             aie::LockAction action, int32_t amount);

} // namespace tileproof::opt

#endif
