// Brings freshly parsed IR of any vintage into the newest form.

#ifndef TILEPROOF_DIALECT_SPELLINGS_UPGRADE_H
#define TILEPROOF_DIALECT_SPELLINGS_UPGRADE_H

#include "mlir/IR/BuiltinOps.h"

namespace tileproof::aie {

/// Runs before the verifier, so it trusts nothing about `module`. What it
/// cannot upgrade it reports as an error, or leaves for the verifier to report.
void upgrade(mlir::ModuleOp module);

} // namespace tileproof::aie

#endif
