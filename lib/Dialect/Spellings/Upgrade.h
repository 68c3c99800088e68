// Brings freshly parsed IR of any vintage into the newest form.

#ifndef TILEPROOF_DIALECT_SPELLINGS_UPGRADE_H
#define TILEPROOF_DIALECT_SPELLINGS_UPGRADE_H

#include "mlir/IR/BuiltinOps.h"

namespace tileproof::aie {

/// Runs before the verifier, so it trusts nothing about `module`. What it
/// cannot upgrade it reports as an error, or leaves for the verifier to report.
void upgrade(mlir::ModuleOp module);

/// Whether a device's text had a spelling that mlir-aie reads only since July
/// 2026. Such a compiler takes some designs that older ones refuse. The mark is
/// part of the op's location, so it is never printed.
bool isYoung(mlir::Operation *device);
void markYoung(mlir::Operation *device);

} // namespace tileproof::aie

#endif
