#include "Analysis/Search/Attempt.h"

#include "Analysis/Hangs/Hang.h"
#include "Analysis/Hazards/Hazards.h"
#include "Support/Wording.h"

#include "llvm/Support/xxhash.h"

namespace tileproof {
namespace {

/// Without a number from the user, dispatches go on until the state repeats, as
/// long as they are cheap.
constexpr uint32_t leastDispatches = 2;
constexpr uint32_t mostDispatches = 128;
constexpr uint64_t cheapSteps = 100'000;

Budget budgetFor(const CheckOptions &options, Shortcuts shortcuts) {
  Budget budget = options.ofMachine();
  budget.skipsRounds =
      budget.skipsRepeats && shortcuts.skipsRounds && shortcuts.skipsWitnesses;
  return budget;
}

class Dispatcher {
public:
  Dispatcher(const Subject &subject, const CheckOptions &options,
             const Scenario &scenario, Shortcuts shortcuts)
      : subject(subject), options(options), shortcuts(shortcuts),
        hazards(subject.sequence, subject.workload,
                {shortcuts, subject.hasSequence}),
        backend(subject.makeBackend()),
        machine(*backend, scenario, budgetFor(options, shortcuts),
                hazards.observers()) {}

  Attempt run();
  Shortcuts shortcutsThatHeld() const { return hazards.shortcutsThatHeld(); }

private:
  bool goesOn(uint32_t done, const Attempt &sofar);

  const Subject &subject;
  const CheckOptions &options;
  Shortcuts shortcuts;
  Hazards hazards;
  std::unique_ptr<Backend> backend;
  Machine machine;
  std::set<uint64_t> states;
};

bool Dispatcher::goesOn(uint32_t done, const Attempt &sofar) {
  if (!subject.hasSequence || done == 0)
    return done == 0;
  if (options.dispatches)
    return done < *options.dispatches;
  if (done == 1 && subject.earlier.empty() && sofar.faults.empty() &&
      hazards.carriesNothingOver() && machine.array().isAsAtStart())
    return false;
  std::vector<int64_t> state = machine.array().state();
  bool fresh = states
                   .insert(llvm::xxh3_64bits(
                       {reinterpret_cast<const uint8_t *>(state.data()),
                        state.size() * sizeof(int64_t)}))
                   .second;
  double steps = static_cast<double>(machine.array().fabric.steps) +
                 machine.array().fabric.skippedSteps;
  bool isCheap = done < mostDispatches && steps < cheapSteps;
  if (done >= leastDispatches && fresh && !isCheap && options.leftDispatchesOut)
    *options.leftDispatchesOut = true;
  return done < leastDispatches || (fresh && isCheap);
}

Attempt Dispatcher::run() {
  Attempt result;
  hazards.setExamining(false);
  for (const Sequence *earlier : subject.earlier) {
    machine.dispatch(*earlier);
    machine.array().fabric.faults.takeFindings();
    machine.array().fabric.drops.clear();
  }
  hazards.setExamining(true);
  for (uint32_t n = 0; goesOn(n, result) && shortcutsThatHeld() == shortcuts;
       ++n) {
    Array::Outcome outcome =
        examineDispatch(machine, hazards, subject.sequence, n, result);
    Array &array = machine.array();
    if (outcome == Array::Outcome::Hung) {
      result.isSpent = n > 0 && hasServedAll(array);
      result.hang = explainHang(array, subject.sequence, n);
      result.isSpent &= classOf(result.hang->rule) == RuleClass::Deadlock;
    } else if (outcome == Array::Outcome::OutOfSteps) {
      result.faults
          .emplace_back(
              Rule::BudgetSpent, array.unfinished().front().at,
              cat("the sequence had not got past here when the budget "
                  "of ",
                  options.budget,
                  " million steps was spent; --budget raises it"))
          .dispatch = n;
    }
    if (outcome == Array::Outcome::Finished && !subject.hasSequence)
      if (std::optional<Finding> wait = explainRest(array))
        result.faults.push_back(std::move(*wait));
    // What comes after a later dispatch's fault mostly follows from it.
    bool faulty =
        result.drop || llvm::any_of(result.faults, [](const Finding &fault) {
          return fault.dispatch > 0 && fault.severity != Severity::Remark;
        });
    if (outcome != Array::Outcome::Finished ||
        (faulty && n > 0 && !options.dispatches))
      break;
  }
  llvm::append_range(result.faults, hazards.conclude());
  result.competitors = hazards.competitors();
  result.steps = machine.array().fabric.steps;
  return result;
}

} // namespace

Array::Outcome examineDispatch(Machine &machine, Hazards &hazards,
                               const Sequence &sequence, uint32_t number,
                               Attempt &result) {
  Array::Outcome outcome = machine.dispatch(sequence);
  hazards.endDispatch(outcome == Array::Outcome::Finished);
  Array &array = machine.array();
  for (Finding &fault : array.fabric.faults.takeFindings())
    result.faults.emplace_back(std::move(fault)).dispatch = number;
  if (!result.drop && !array.fabric.drops.empty()) {
    result.drop = explainDrop(array);
    result.drop->dispatch = number;
  }
  return outcome;
}

Attempt attempt(const Subject &subject, const CheckOptions &options,
                const Scenario &scenario) {
  for (Shortcuts shortcuts;;) {
    Dispatcher dispatcher(subject, options, scenario, shortcuts);
    Attempt result = dispatcher.run();
    if (dispatcher.shortcutsThatHeld() == shortcuts)
      return result;
    shortcuts = dispatcher.shortcutsThatHeld();
  }
}

} // namespace tileproof
