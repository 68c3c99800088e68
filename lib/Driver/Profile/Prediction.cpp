#include "Driver/Profile/Prediction.h"

#include "Exec/Abstract/AbstractBackend.h"
#include "Exec/Abstract/DesignWorkload.h"

namespace tileproof {
namespace {

uint64_t timedSteps(const CheckOptions &options) { return options.steps() / 5; }

/// Whether every dispatch finishes, and all within the steps that are timed.
bool finishes(const Design &design, const PredictionOptions &options,
              TimingModel *timingModel) {
  std::deque<Scripted> scripted = scriptAll(design);
  AbstractBackend backend(scripted);
  uint32_t dispatches = options.check.dispatches.value_or(1);
  Budget budget = options.check.ofMachine();
  budget.steps = timedSteps(options.check) / std::max(dispatches, 1U);
  budget.skipsRepeats &= !timingModel;
  Machine machine(backend, options.scenario, budget,
                  timingModel ? Observers{timingModel} : Observers{});
  return machine.finishes(design.sequence, dispatches) &&
         machine.array().fabric.skippedSteps <=
             static_cast<double>(timedSteps(options.check));
}

} // namespace

bool canBeTimed(const Design &design, const PredictionOptions &options) {
  return design.unsupported.findings().empty() &&
         finishes(design, options, nullptr);
}

std::optional<Profile> predict(const Design &design,
                               const PredictionOptions &options) {
  DesignWorkload workload(design);
  TimingModel timingModel(workload, options.kernelCycles,
                          options.timelineLimit);
  if (!design.unsupported.findings().empty() ||
      !finishes(design, options, &timingModel))
    return std::nullopt;
  return std::move(timingModel.profile);
}

} // namespace tileproof
