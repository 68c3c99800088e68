// Gives the ops of the `aievec` dialect their meaning, in MLIR's own ops.

#ifndef TILEPROOF_EXEC_NATIVE_AIEVEC_H
#define TILEPROOF_EXEC_NATIVE_AIEVEC_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

/// An op that is unknown or malformed is left, to be reported as having no
/// lowering. `registers` gives a pointer to the core's `TileproofCore`.
void lowerAieVec(mlir::func::FuncOp core,
                 llvm::function_ref<mlir::Value()> registers);

} // namespace tileproof

#endif
