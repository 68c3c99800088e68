// Prepares verified IR to be printed as a given mlir-aie reads it.

#ifndef TILEPROOF_DIALECT_SPELLINGS_DOWNGRADE_H
#define TILEPROOF_DIALECT_SPELLINGS_DOWNGRADE_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/Operation.h"

namespace tileproof::aie {

/// Oldest first.
enum class Vintage : uint8_t {
  April2026,
  /// What is known to be merged into mlir-aie.
  Merged,
  /// Also what has been seen only on its branches. The ops are in this form.
  Newest,
};

/// Adds the dialect that `downgrade` needs loaded.
void registerSpelledDialect(mlir::DialectRegistry &registry);

/// Afterwards the IR is fit only to be printed, in custom form. What `vintage`
/// cannot spell stays as it is, with a warning; for April 2026, with an error.
mlir::LogicalResult downgrade(mlir::Operation *root, Vintage vintage);

} // namespace tileproof::aie

#endif
