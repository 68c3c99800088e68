#include "Exec/Native/Run.h"

#include "Analysis/Hangs/Hang.h"
#include "Analysis/Search/Causes.h"
#include "Elaborate/Design.h"
#include "Support/CrashGuard.h"

#include "llvm/ADT/ScopeExit.h"

namespace tileproof {

static Observers joined(Observers first, const Observers &second) {
  llvm::append_range(first, second);
  return first;
}

// A run cannot be made again, so it takes no shortcut.
Run::Run(const Design &design, NativeCores &cores, RunOptions options)
    : design(design), cores(cores), options(std::move(options)),
      workload(design),
      hazards(design.sequence, workload,
              {.shortcuts = {false, false, false, false, false},
               .followsKernels = cores.areKernelsChecked,
               .isOrderChecked =
                   this->options.isChecked && !cores.kernelsSynchronise()}),
      machine(cores, this->options.scenario,
              {.idleSteps = this->options.idleSteps},
              joined(hazards.observers(), this->options.observers)) {
  if (cores.areKernelsChecked)
    cores.reportKernelsTo(hazards.definedness());
  cores.keepInStep();
  const Scenario &scenario = this->options.scenario;
  if (!this->options.isRaceFree || array().fabric.scheduler.isOtherOrder() ||
      scenario.schedule.hostNeverPauses)
    return;
  bool isWatched = !this->options.observers.empty();
  array().startsTasksTogether =
      cores.overlapArray(design.sequence, isWatched) && !isWatched &&
      scenario.isAnyOrderAlike;
}

bool Run::dispatch(uint32_t count, const HostBuffers &buffers) {
  CrashGuard guard;
  llvm::scope_exit rest([&] {
    cores.rest();
    cores.endPrints();
  });
  hazards.setBuffers(buffers);
  cores.memory.arguments.beginDispatch();
  for (const auto &[port, channel] : array().channels())
    if (channel->state() == Channel::State::Moving && channel->extent() > 0)
      cores.memory.reach(port.tile, channel->current().address,
                         channel->extent());

  uint32_t first = done;
  if (auto all = static_cast<double>(design.sequence.instructions.size());
      options.onProgress && all > 0)
    machine.onProgress = [&, all](size_t left) {
      options.onProgress((done - first + 1 - static_cast<double>(left) / all) /
                         count);
    };
  Array::Outcome outcome = Array::Outcome::Finished;
  for (; done - first < count && outcome == Array::Outcome::Finished; ++done)
    outcome = examineDispatch(machine, hazards, design.sequence, done, result);
  machine.onProgress = nullptr;
  cores.memory.arguments.endDispatch();
  cores.rest();
  if (options.onEnd)
    options.onEnd(array());

  if (outcome == Array::Outcome::Hung) {
    // The explanation tries what more input would do.
    cores.memory.arguments.detach();
    result.hang = explainHang(array(), design.sequence, done - 1);
  } else if (outcome == Array::Outcome::OutOfSteps) {
    result.faults.emplace_back(Rule::BudgetSpent,
                               array().unfinished().front().at,
                               "the cores kept running while no transfer made "
                               "progress, until the budget "
                               "was spent; --budget raises it");
    result.faults.back().notes =
        cores.locate(array().cores, /*onlyInLoops=*/true);
  }
  return outcome == Array::Outcome::Finished;
}

void Run::addFindings(FindingList &report) {
  Attempt sofar = result;
  llvm::append_range(sofar.faults, hazards.conclude());
  reportCauses(findingsOf(std::move(sofar)), report);
}

} // namespace tileproof
