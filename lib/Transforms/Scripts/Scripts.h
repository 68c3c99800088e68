// Runs a team's own rules, which are scripts in MLIR's transform dialect.

#ifndef TILEPROOF_TRANSFORMS_SCRIPTS_SCRIPTS_H
#define TILEPROOF_TRANSFORMS_SCRIPTS_SCRIPTS_H

#include "Diagnostics/Finding.h"
#include "Diagnostics/SourceText.h"

namespace mlir {
class DialectRegistry;
class MLIRContext;
class ModuleOp;
} // namespace mlir

namespace tileproof::transform {

/// Adds the transform dialect, and the extensions that scripts may use.
void registerScriptDialects(mlir::DialectRegistry &registry);

/// The script gets a copy of the design to itself. With a null design, it is
/// only verified.
void runScript(const SourceText &script, mlir::MLIRContext &context,
               mlir::ModuleOp design, FindingList &report);

} // namespace tileproof::transform

#endif
