// Runs MLIR's driver of passes on a design of any vintage.

#ifndef TILEPROOF_DRIVER_OPTPIPELINE_H
#define TILEPROOF_DRIVER_OPTPIPELINE_H

#include "Diagnostics/SourceText.h"
#include "Dialect/Spellings/Downgrade.h"
#include "Target/Compiler.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace tileproof {

struct OptRequest {
  mlir::MlirOptMainConfig config;
  /// Whether also to refuse the ops that only a compiler would.
  bool strict = false;
  /// Nothing to leave the result in the newest form.
  std::optional<aie::Vintage> vintage = {};
  CompilerChoice compiler = {};
};

/// Adds the dialects, and makes the passes known to the whole process.
void registerOpt(mlir::DialectRegistry &registry);

/// Tells whether the input passed. `log` gets the faults that come before
/// MLIR's driver, which prints its own.
bool runPasses(const SourceText &source, const OptRequest &request,
               mlir::DialectRegistry &registry, llvm::raw_ostream &result,
               llvm::raw_ostream &log);

} // namespace tileproof

#endif
