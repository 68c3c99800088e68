// Runs a design on real data, with its cores compiled to native code.

#ifndef TILEPROOF_RUN_RUN_H
#define TILEPROOF_RUN_RUN_H

#include "Array/Array.h"
#include "Run/Arguments.h"
#include "Run/Kernels.h"

namespace tileproof {

struct RunOptions {
  uint32_t dispatches = 1;
  Timing timing = {};
  /// The steps that may pass with no transfer getting on.
  uint64_t idleSteps = UINT64_MAX;
  Observers observers = {};
  /// Afterwards, called for each kernel that has raised event 0 or 1.
  std::function<void(const std::string &, unsigned)> onEvent = {};
  /// Called often, with the share of the run that is done.
  std::function<void(double)> onProgress = {};
};

/// The arguments hold the results if the report's verdict stays `ok`. An error
/// if the kernels cannot be linked.
llvm::Error runDesign(const Design &design, const Kernels &kernels,
                      Arguments &arguments, const RunOptions &options,
                      Report &report);

} // namespace tileproof

#endif
