// Dispatches a design on real data, under the eyes of the hazard analyses.

#ifndef TILEPROOF_EXEC_NATIVE_RUN_H
#define TILEPROOF_EXEC_NATIVE_RUN_H

#include "Analysis/Hazards/Hazards.h"
#include "Analysis/Search/Attempt.h"
#include "Exec/Abstract/DesignWorkload.h"
#include "Exec/Native/NativeCores.h"

namespace tileproof {

struct RunOptions {
  Scenario scenario = {};
  /// The steps that may pass with no transfer getting on.
  uint64_t idleSteps = UINT64_MAX;
  /// Besides the hazard analyses.
  Observers observers = {};
  /// Called often, with the share of a call of `dispatch` that is done.
  std::function<void(double)> onProgress = {};
  /// Sees the array as such a call has left it. The explanation of a hang then
  /// changes it.
  std::function<void(Array &)> onEnd = {};
  /// Whether `check` has seen every access of all the dispatches to come.
  bool isChecked = false;
  /// Whether it has found no hazard there either.
  bool isRaceFree = false;
};

class Run {
public:
  /// The design's instructions may change between dispatches.
  Run(const Design &design, NativeCores &cores, RunOptions options);

  /// False if one has not finished, and then there must be no more.
  bool dispatch(uint32_t count, const HostBuffers &buffers);
  /// Those of all dispatches so far.
  void addFindings(FindingList &report);

  Array &array() { return machine.array(); }

private:
  const Design &design;
  NativeCores &cores;
  RunOptions options;
  DesignWorkload workload;
  Hazards hazards;
  Machine machine;
  uint32_t done = 0;
  Attempt result;
};

} // namespace tileproof

#endif
