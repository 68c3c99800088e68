// Brings freshly parsed IR of any vintage into the newest form.

#ifndef TILEPROOF_DIALECT_SPELLINGS_UPGRADE_H
#define TILEPROOF_DIALECT_SPELLINGS_UPGRADE_H

#include "Target/Compiler.h"

#include "mlir/IR/BuiltinOps.h"

namespace tileproof::aie {

/// Runs before the verifier, so it trusts nothing about `module`. What it
/// cannot upgrade it reports as an error, or leaves for the verifier to report.
/// Afterwards `compilersOf` gives `compiler`, or all if none is named.
void upgrade(mlir::ModuleOp module, const CompilerChoice &compiler);

} // namespace tileproof::aie

#endif
