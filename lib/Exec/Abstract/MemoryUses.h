// Which bytes one execution of an op reads or writes.

#ifndef TILEPROOF_EXEC_ABSTRACT_MEMORYUSES_H
#define TILEPROOF_EXEC_ABSTRACT_MEMORYUSES_H

#include "Sim/CoreAccess.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/MapVector.h"

namespace tileproof {

/// A constant, plus each value times its factor.
struct Linear {
  int64_t constant = 0;
  llvm::SmallMapVector<mlir::Value, int64_t, 2> factors = {};
};

struct MemoryUse {
  Use use;
  /// A memref that is no view of another.
  mlir::Value root;
  /// In bytes from the root's start; empty if the op may use any part of it.
  std::optional<Linear> offset = {};
  uint64_t bytes = 0;
};

mlir::Value rootOf(mlir::Value memref);
/// Whether a root is memory of the core's own, which is in no buffer.
bool isPrivate(mlir::Value root);

/// Reads come first.
llvm::SmallVector<MemoryUse, 2> memoryUsesOf(mlir::Operation *op);

} // namespace tileproof

#endif
