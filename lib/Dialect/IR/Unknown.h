// What mlir-aie may have, and tileproof does not know. A text with such a thing
// is not faulty, but cannot be followed either.

#ifndef TILEPROOF_DIALECT_IR_UNKNOWN_H
#define TILEPROOF_DIALECT_IR_UNKNOWN_H

#include "mlir/IR/Diagnostics.h"

namespace tileproof::aie {

/// Completes an empty error, which stops the parser or the verifier, but whose
/// finding makes the verdict `undecided`.
mlir::InFlightDiagnostic notModelled(mlir::InFlightDiagnostic error,
                                     const llvm::Twine &what);
bool isNotModelled(mlir::Diagnostic &diagnostic);

/// Completes an empty error about an op of aie or aiex that is not registered:
/// a slip if its name is nearly a known one, and otherwise not modelled.
mlir::InFlightDiagnostic refuseOp(mlir::InFlightDiagnostic error,
                                  mlir::OperationName name);

} // namespace tileproof::aie

#endif
