// A design is tried under the scenario that is hardest on it. Only if it hangs
// is it tried under kinder ones, and only what hangs under all of them is an
// error.

#include "Analysis/Search/Check.h"

#include "Analysis/Hangs/Hang.h"
#include "Analysis/Search/Causes.h"
#include "Analysis/Search/Orders.h"
#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"

namespace tileproof {
namespace {

class Checker {
public:
  Checker(const Subject &subject, const CheckOptions &options)
      : subject(subject), options(options) {}

  Scenario run(FindingList &report);

private:
  Attempt attempt(const Scenario &under) const {
    return tileproof::attempt(subject, options, under);
  }
  bool hostWrites() const;
  void warn(Dated dated, const std::string &preface);
  void tryMoreBuffering();
  void tryLateCores();
  void tryOtherOrders();
  void compare(Attempt other, const Schedule &schedule);
  void blameQueue();

  const Subject &subject;
  const CheckOptions &options;
  /// The kindest scenario so far, and what it gave.
  Scenario scenario;
  Attempt result;
  /// What only some scenarios show.
  std::vector<Dated> warnings;
  bool hangsSometimes = false;
};

bool Checker::hostWrites() const {
  return llvm::any_of(
      subject.sequence.instructions, [](const Instruction &each) {
        return std::holds_alternative<WriteMemory>(each.action) ||
               std::holds_alternative<SetLock>(each.action) ||
               std::holds_alternative<WriteWords>(each.action);
      });
}

void Checker::warn(Dated dated, const std::string &preface) {
  dated.finding.severity = Severity::Warning;
  dated.finding.message.insert(0, preface);
  warnings.push_back(std::move(dated));
}

void Checker::tryMoreBuffering() {
  Attempt roomy = attempt(scenario);
  if (result.hang && roomy.outlasts(result) &&
      (result.hang->dispatch == 0 || !roomy.hang)) {
    result.hang->finding.rule = Rule::NeedsStreamBuffering;
    warn(*result.hang, "unless the streams buffer enough, ");
    hangsSometimes = true;
  }
  result = std::move(roomy);
}

void Checker::tryLateCores() {
  Scenario late = scenario;
  late.lateCores = true;
  if (Attempt other = attempt(late); other.outlasts(result)) {
    warn(*result.hang, "if the cores start before the host's writes land, ");
    hangsSometimes = true;
    result = std::move(other);
    scenario = late;
  }
}

void Checker::compare(Attempt other, const Schedule &schedule) {
  std::string condition = conditionOf(subject.configuration, schedule);
  if (result.hang && other.outlasts(result)) {
    warn(*result.hang, "depending on who goes first, ");
    hangsSometimes = true;
    result = std::move(other);
    scenario.schedule = schedule;
    return;
  }
  // Whatever such an order shows besides has the hang's own cause.
  if (other.hang && result.outlasts(other) && !other.drop) {
    if (!std::exchange(hangsSometimes, true))
      warn(*other.hang, condition);
    return;
  }
  for (Dated &fault : other.faults) {
    auto sameRule = [&](const Dated &each) {
      return each.finding.rule == fault.finding.rule;
    };
    if (!result.hang && llvm::none_of(result.faults, sameRule) &&
        llvm::none_of(warnings, sameRule))
      warn(std::move(fault), condition);
  }
}

void Checker::tryOtherOrders() {
  std::vector<Schedule> schedules = otherOrders(result.competitors);
  if (llvm::any_of(subject.sequence.instructions, [](const Instruction &each) {
        return std::holds_alternative<SetLock>(each.action) ||
               std::holds_alternative<WriteMemory>(each.action);
      }))
    schedules.push_back({.hostNeverPauses = true});
  uint64_t steps = 0;
  for (const Schedule &schedule : schedules) {
    if (steps > options.steps()) {
      warnings.push_back(
          {{Rule::BudgetSpent, subject.sequence.at,
            cat("agents compete here, and the budget of ", options.budget,
                " million steps was spent before ", schedules.size(),
                " of their orders were tried; --budget raises it")},
           0});
      // What a further order might have finished is not certain to hang.
      if (result.hang)
        result.hang->finding.severity = Severity::Warning;
      return;
    }
    Scenario other = scenario;
    other.schedule = schedule;
    Attempt tried = attempt(other);
    steps += tried.steps;
    compare(std::move(tried), schedule);
  }
}

void Checker::blameQueue() {
  Scenario boundless = scenario;
  boundless.boundlessQueues = true;
  Attempt other = attempt(boundless);
  if (!other.outlasts(result)) {
    result = std::move(other);
    return;
  }
  result.drop->finding.severity = Severity::Error;
  result.drop->finding.note(result.hang->finding.at,
                            "without that task, this wait never ends");
  result.hang.reset();
}

Scenario Checker::run(FindingList &report) {
  result = attempt({.buffering = StreamBuffering::Least});
  // No buffer makes up for a core that has done all its work in an earlier
  // dispatch.
  bool spent = result.hang && result.hang->dispatch > 0 &&
               !options.dispatches &&
               result.hang->finding.rule == Rule::CoreFinished;
  if ((result.hang && !spent) || result.drop)
    tryMoreBuffering();
  if (result.hang && !spent && hostWrites())
    tryLateCores();
  tryOtherOrders();
  if (result.hang && result.drop)
    blameQueue();

  std::vector<Dated> all = std::move(result.faults);
  if (result.drop) {
    // The task that is dropped for certain says more than one that may be.
    llvm::erase_if(all, [](const Dated &each) {
      return each.finding.rule == Rule::QueueOverflow;
    });
    all.push_back(*result.drop);
  }
  if (result.hang)
    all.push_back(*result.hang);
  llvm::append_range(all, warnings);
  keepCauses(all);
  for (const Dated &dated : all) {
    Finding &finding = report.add(onDispatch(dated.finding, dated.dispatch));
    if (dated.dispatch > 0 && !options.dispatches &&
        finding.severity == Severity::Error)
      finding.severity = Severity::Warning;
  }
  return scenario;
}

} // namespace

Scenario searchSchedules(const Subject &subject, const CheckOptions &options,
                         FindingList &report) {
  return Checker(subject, options).run(report);
}

} // namespace tileproof
