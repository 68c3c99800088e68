// Runs a team's own rules, which are scripts in MLIR's transform dialect.

#ifndef TILEPROOF_TRANSFORMS_SCRIPTS_SCRIPTS_H
#define TILEPROOF_TRANSFORMS_SCRIPTS_SCRIPTS_H

#include "Diagnostics/Finding.h"
#include "Diagnostics/SourceText.h"
#include "Target/Compiler.h"

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace tileproof::transform {

/// Adds the transform dialect, and the extensions that scripts may use.
void registerScriptDialects(mlir::DialectRegistry &registry);

/// Each script gets a copy of the design to itself. If the design's ops break
/// their own rules, which is left for others to report, the scripts are only
/// verified.
void runScripts(llvm::ArrayRef<SourceText> scripts, const SourceText &design,
                std::optional<CompilerVersion> compiler, FindingList &report);

} // namespace tileproof::transform

#endif
