// Drives MLIR's verifier so that it goes on after a fault.

#ifndef TILEPROOF_DIALECT_VERIFY_STRUCTURE_H
#define TILEPROOF_DIALECT_VERIFY_STRUCTURE_H

#include "Diagnostics/Finding.h"

#include "mlir/IR/BuiltinOps.h"

namespace tileproof {

using OpSet = llvm::DenseSet<mlir::Operation *>;

/// Whether the op is of `aie` or `aiex`.
bool isOurs(mlir::Operation *op);

/// Reports the faults of operands, attributes, blocks, symbols and dominance.
/// Returns the ops that are too broken for any later check to look at.
OpSet verifyStructure(mlir::ModuleOp module, FindingList &report);

} // namespace tileproof

#endif
