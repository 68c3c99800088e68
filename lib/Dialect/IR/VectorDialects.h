// The dialects of vector instructions that mlir-aie puts in cores. Their ops
// are read as opaque ones, with operands, results and attributes but no rules.

#ifndef TILEPROOF_DIALECT_IR_VECTORDIALECTS_H
#define TILEPROOF_DIALECT_IR_VECTORDIALECTS_H

#include "mlir/IR/DialectRegistry.h"

namespace tileproof::aie {

/// Adds `aievec`, `aievec_aie1` and `xllvm`.
void registerVectorDialects(mlir::DialectRegistry &registry);

} // namespace tileproof::aie

#endif
