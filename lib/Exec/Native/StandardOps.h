// Gives a core's standard ops the meaning that they have once mlir-aie has
// compiled them for the vector unit. BFloatRounding.h does the rounding of
// floats.

#ifndef TILEPROOF_EXEC_NATIVE_STANDARDOPS_H
#define TILEPROOF_EXEC_NATIVE_STANDARDOPS_H

#include "Elaborate/Cores/Narrowings.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"

namespace tileproof {

/// Sets the core's modes, and replaces the uses of the copies of the narrowing
/// ops. `registers` gives a pointer to the core's `TileproofCore`.
void applyNarrowings(const CoreArithmetic &arithmetic,
                     const mlir::IRMapping &copies,
                     llvm::function_ref<mlir::Value()> registers);

/// Float ops on whole vectors get no subnormal numbers, and sums of bfloat16
/// products or lanes are rounded once.
void applyFloatRules(mlir::func::FuncOp core);

} // namespace tileproof

#endif
