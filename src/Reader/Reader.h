// Reads a design of any vintage into verified IR of the newest form.

#ifndef TILEPROOF_READER_READER_H
#define TILEPROOF_READER_READER_H

#include "Findings/Finding.h"
#include "Findings/SourceText.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <memory>

namespace tileproof {

/// A context, without threads, that loads a design's dialects as it meets them.
std::unique_ptr<mlir::MLIRContext> makeContext();

/// Null if an error was reported, or if the file could not be followed, which a
/// finding then says.
mlir::OwningOpRef<mlir::ModuleOp> readDesign(mlir::MLIRContext &context,
                                             const SourceText &source,
                                             Report &report);

/// The place in the file as given, whatever a `loc(...)` says.
Position positionOf(mlir::Location location);
Position positionOf(mlir::Operation *op);

} // namespace tileproof

#endif
