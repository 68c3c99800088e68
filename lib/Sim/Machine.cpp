#include "Sim/Machine.h"

#include "llvm/Support/MathExtras.h"

namespace tileproof {

Machine::Machine(Backend &backend, Scenario scenario, Budget budget,
                 Observers observers)
    : backend(backend), scenario(std::move(scenario)), budget(budget),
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
    static_cast<RunRecord &>(current->fabric) = std::move(old->fabric);
    // Loading costs about as much as running each instruction of the set-up.
    current->fabric.steps += parts.configuration.setUp.size() + 1;
  }
  current->idleStepLimit = budget.idleSteps;
  current->steadyState.enabled = budget.skipsRepeats;
  current->rounds.enabled = budget.skipsRounds &&
                            !current->fabric.scheduler.isOtherOrder() &&
                            !scenario.schedule.hostNeverPauses;
  current->fabric.observers = observers;
  observers.tell(&Observer::loaded, *current);
  loadedAt = current->fabric.steps;
  for (const Instruction &instruction : parts.configuration.setUp)
    current->execute(instruction);
}

Array::Outcome Machine::perform(std::span<const Instruction> instructions,
                                uint64_t stepLimit) {
  current->stepLimit = stepLimit;
  current->onProgress = onProgress;
  return current->perform(instructions);
}

Array::Outcome Machine::dispatch(const Sequence &sequence) {
  if (std::exchange(dispatched, true))
    current->beginDispatch();
  uint64_t stepLimit = llvm::SaturatingAdd(current->fabric.steps, budget.steps);
  Array::Outcome outcome = perform(sequence.instructions, stepLimit);
  while (outcome == Array::Outcome::Replaced) {
    std::span<const Instruction> rest = current->unfinished();
    load(std::get<Load>(rest.front().action).configuration);
    outcome = perform(rest.subspan(1), stepLimit);
  }
  return outcome;
}

bool Machine::finishes(const Sequence &sequence, uint32_t dispatches) {
  for (uint32_t done = 0; done < dispatches; ++done)
    if (dispatch(sequence) != Array::Outcome::Finished)
      return false;
  return true;
}

} // namespace tileproof
