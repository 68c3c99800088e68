// Runs a design on real data, with its cores compiled to native code.

#ifndef TILEPROOF_EXEC_NATIVE_RUN_H
#define TILEPROOF_EXEC_NATIVE_RUN_H

#include "Analysis/Hazards/HazardOptions.h"
#include "Exec/Native/Arguments.h"
#include "Exec/Native/Kernels.h"
#include "Sim/Machine.h"

namespace tileproof {

using EventListener = std::function<void(const std::string &, unsigned)>;

struct RunOptions {
  uint32_t dispatches = 1;
  Scenario scenario = {};
  /// The steps that may pass with no transfer getting on.
  uint64_t idleSteps = UINT64_MAX;
  HostBuffers buffers = {};
  /// What each byte of the buffers that have no initial value starts as.
  uint8_t prefill = 0;
  /// Besides the hazard analyses.
  Observers observers = {};
  /// Afterwards, called for each kernel that has raised event 0 or 1.
  EventListener onEvent = {};
  /// Called often, with the share of the run that is done.
  std::function<void(double)> onProgress = {};
  /// Sees the array as the last dispatch has left it, hung or not.
  std::function<void(Array &)> onEnd = {};
};

/// Compiles and links the cores, and lends them to `use` unless that earns a
/// finding. An error if the kernels cannot be linked.
llvm::Error withNativeCores(const Design &design, const Kernels &kernels,
                            Arguments &arguments, FindingList &report,
                            llvm::function_ref<void(Backend &)> use,
                            const RunOptions &options = {});

/// The arguments hold the results if the report's verdict stays `ok`. An error
/// if the kernels cannot be linked.
llvm::Error runDesign(const Design &design, const Kernels &kernels,
                      Arguments &arguments, const RunOptions &options,
                      FindingList &report);

} // namespace tileproof

#endif
