// A design is tried under the scenario that is hardest on it. Only if it hangs
// is it tried under kinder ones, and only what hangs under all of them is an
// error.

#include "Analysis/Search/Check.h"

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
  void warn(Finding finding, const std::string &preface);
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
  std::vector<Finding> others;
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

void Checker::warn(Finding finding, const std::string &preface) {
  finding.severity = Severity::Warning;
  finding.message.insert(0, preface);
  others.push_back(std::move(finding));
}

void Checker::tryMoreBuffering() {
  Attempt roomy = attempt(scenario);
  if (result.hang && roomy.outlasts(result) &&
      (result.hang->dispatch == 0 || !roomy.hang)) {
    result.hang->rule = Rule::NeedsStreamBuffering;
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
  for (Finding &fault : other.faults) {
    // The hazards' analyses have judged whether this order is plausible.
    bool isJudged = llvm::is_contained(
        {Rule::DataRace, Rule::UnwrittenRead, Rule::ResultNotAwaited},
        fault.rule);
    if (!isJudged && fault.severity == Severity::Error)
      fault.severity = Severity::Warning;
    auto saysAsMuch = [&](const Finding &each) {
      return each.rule == fault.rule && each.severity <= fault.severity &&
             (!isJudged || each.dispatch <= fault.dispatch) &&
             (fault.parts.empty() ||
              llvm::any_of(fault.parts, [&](uint64_t part) {
                return llvm::is_contained(each.parts, part);
              }));
    };
    if ((result.hang && result.hang->dispatch <= fault.dispatch) ||
        llvm::any_of(result.faults, saysAsMuch) ||
        llvm::any_of(others, saysAsMuch))
      continue;
    fault.message.insert(0, condition);
    others.push_back(std::move(fault));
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
      others.emplace_back(
          Rule::BudgetSpent, subject.sequence.at,
          cat("cores or channels compete for a lock or a route, and the budget "
              "of ",
              options.budget, " million steps was spent before ",
              schedules.size(),
              " of their orders were tried; --budget raises it"));
      // What a further order might have finished is not certain to hang.
      if (result.hang)
        result.hang->severity = Severity::Warning;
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
  result.drop->severity = Severity::Error;
  result.drop->note(result.hang->at, "without that task, this wait never ends");
  result.hang.reset();
}

Scenario Checker::run(FindingList &report) {
  result = attempt({.buffering = StreamBuffering::Least});
  // No buffer makes up for a core that has done all its work in an earlier
  // dispatch.
  bool spent = result.hang && result.hang->dispatch > 0 &&
               !options.dispatches && result.hang->rule == Rule::CoreFinished;
  if ((result.hang && !spent) || result.drop)
    tryMoreBuffering();
  if (result.hang && !spent && hostWrites())
    tryLateCores();
  tryOtherOrders();
  scenario.isAnyOrderAlike = result.competitors.empty();
  if (result.hang && result.drop)
    blameQueue();

  std::optional<uint32_t> served;
  if (result.isSpent && result.hang && !options.dispatches) {
    served = result.hang->dispatch;
    result.hang->severity = Severity::Remark;
  }
  std::vector<Finding> all = findingsOf(std::move(result));
  llvm::append_range(all, others);
  // Nothing is held against a dispatch that the design is not meant for.
  llvm::erase_if(all, [&](const Finding &finding) {
    return served && finding.dispatch >= *served &&
           (classOf(finding.rule) != RuleClass::Deadlock ||
            finding.severity != Severity::Remark);
  });
  // The first dispatch decides the verdict.
  for (Finding &finding : all)
    if (finding.dispatch > 0 && !options.dispatches)
      finding.severity = std::max(finding.severity,
                                  classOf(finding.rule) == RuleClass::Undecided
                                      ? Severity::Remark
                                      : Severity::Warning);
  // That there may be more to find is no news beside a fault.
  if (llvm::any_of(all, [](const Finding &finding) {
        return finding.severity != Severity::Remark;
      }))
    llvm::erase_if(all, onlyLimitsVerdict);
  reportCauses(all, report);
  return scenario;
}

} // namespace

bool onlyLimitsVerdict(const Finding &finding) {
  return finding.rule == Rule::BudgetSpent &&
         finding.severity == Severity::Remark && finding.dispatch == 0;
}

Scenario searchSchedules(const Subject &subject, const CheckOptions &options,
                         FindingList &report) {
  return options.dispatchesAtAll ? Checker(subject, options).run(report)
                                 : Scenario{};
}

} // namespace tileproof
