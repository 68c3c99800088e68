#include "Predict/Prediction.h"

#include "Check/AbstractBackend.h"
#include "Predict/DesignWorkload.h"

namespace tileproof {

std::optional<Profile> predict(const Design &design,
                               const PredictionOptions &options) {
  if (!design.gaps.findings().empty())
    return std::nullopt;
  std::deque<Scripted> scripted = scriptAll(design);
  AbstractBackend backend(scripted, /*hazards=*/nullptr);
  DesignWorkload workload(design);
  Stopwatch stopwatch(workload, options.kernelCycles);
  Machine machine(backend, options.timing, {&stopwatch});
  machine.array().idleStepLimit = options.check.idleSteps();
  for (uint32_t n = 0; n < options.check.dispatches.value_or(1); ++n) {
    machine.array().stepLimit =
        machine.array().fabric.steps + options.check.steps();
    if (machine.dispatch(design.sequence) != Array::Outcome::Finished)
      return std::nullopt;
  }
  return std::move(stopwatch.profile);
}

} // namespace tileproof
