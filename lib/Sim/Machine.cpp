#include "Sim/Machine.h"

namespace tileproof {

Machine::Machine(Backend &backend, Scenario scenario, Observers observers)
    : backend(backend), scenario(std::move(scenario)),
      observers(std::move(observers)) {
  load(0);
}

void Machine::load(uint32_t configuration) {
  std::unique_ptr<Array> old = std::move(current);
  Backend::Parts parts =
      backend.load(configuration, old && old->fabric.steps > loadedAt);
  current = std::make_unique<Array>(parts.configuration, parts.memory,
                                    parts.executor, scenario);
  if (old) {
    current->fabric.faults = std::move(old->fabric.faults);
    current->fabric.lostTrack = old->fabric.lostTrack;
    // Loading costs about as much as running each instruction of the set-up.
    current->fabric.steps =
        old->fabric.steps + parts.configuration.setUp.size() + 1;
    current->drops = std::move(old->drops);
    current->stepLimit = old->stepLimit;
    current->idleStepLimit = old->idleStepLimit;
    current->steadyState.enabled = old->steadyState.enabled;
    current->steadyState.skippedSteps = old->steadyState.skippedSteps;
    current->onProgress = std::move(old->onProgress);
  }
  current->fabric.observers = observers;
  observers.tell(&Observer::loaded, *current);
  loadedAt = current->fabric.steps;
  for (const Instruction &instruction : parts.configuration.setUp)
    current->execute(instruction);
}

Array::Outcome Machine::dispatch(const Sequence &sequence) {
  if (std::exchange(dispatched, true))
    current->beginDispatch();
  Array::Outcome outcome = current->perform(sequence.instructions);
  while (outcome == Array::Outcome::Replaced) {
    std::span<const Instruction> rest = current->unfinished();
    load(std::get<Load>(rest.front().action).configuration);
    outcome = current->perform(rest.subspan(1));
  }
  return outcome;
}

} // namespace tileproof
