// A design is tried under the timing that is hardest on it. Only if it hangs is
// it tried under kinder ones, and only what hangs under all of them is an
// error.

#include "Check/Check.h"

#include "Check/AbstractBackend.h"
#include "Explain/Hang.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

/// Without a number from the user, dispatches go on while they are cheap.
constexpr uint32_t leastDispatches = 2;
constexpr uint32_t mostDispatches = 16;
constexpr uint64_t cheapSteps = 100'000;

/// A finding, and the dispatch that shows it, from 0.
struct Dated {
  Finding finding;
  uint32_t dispatch;
};

struct Attempt {
  std::vector<Dated> faults;
  std::optional<Dated> drop;
  std::optional<Dated> hang;

  /// Whether this gets past the dispatch in which `other` hangs.
  bool outlasts(const Attempt &other) const {
    return !hang || hang->dispatch > other.hang->dispatch;
  }
};

class Checker {
public:
  Checker(const Design &design, const CheckOptions &options, Report &report)
      : design(design), options(options), report(report),
        scripted(scriptAll(design)) {}

  Timing run();

private:
  Attempt attempt(Timing timing) const;
  bool goesOn(uint32_t done, uint64_t steps) const;
  bool hostWrites() const;
  void say(const Dated &dated);
  void sayAsWarning(Dated dated, const std::string &preface);

  const Design &design;
  const CheckOptions &options;
  Report &report;
  std::deque<Scripted> scripted;
};

bool Checker::goesOn(uint32_t done, uint64_t steps) const {
  if (!design.sequenceOp)
    return done == 0;
  if (options.dispatches)
    return done < *options.dispatches;
  return done < leastDispatches ||
         (done < mostDispatches && steps < cheapSteps);
}

Attempt Checker::attempt(Timing timing) const {
  AbstractBackend backend(scripted);
  Machine machine(backend, timing);
  machine.array().idleStepLimit = options.idleSteps();
  Attempt result;
  for (uint32_t n = 0; goesOn(n, machine.array().fabric.steps); ++n) {
    machine.array().stepLimit = machine.array().fabric.steps + options.steps();
    Array::Outcome outcome = machine.dispatch(design.sequence);
    Array &array = machine.array();
    for (const Finding &fault :
         llvm::drop_begin(array.fabric.faults.findings(), result.faults.size()))
      result.faults.push_back({fault, n});
    if (!result.drop && !array.drops.empty())
      result.drop = {explainDrop(array), n};
    if (outcome == Array::Outcome::Hung)
      result.hang = {explainHang(array), n};
    else if (outcome == Array::Outcome::OutOfSteps)
      result.faults.push_back(
          {{Rule::BudgetSpent, array.unfinished().front().at,
            cat("the sequence had not got past here when the budget of ",
                options.budget,
                " million steps was spent; --budget raises it")},
           n});
    if (outcome != Array::Outcome::Finished)
      break;
  }
  return result;
}

bool Checker::hostWrites() const {
  return llvm::any_of(
      design.sequence.instructions, [](const Instruction &each) {
        return std::holds_alternative<WriteMemory>(each.action) ||
               std::holds_alternative<SetLock>(each.action) ||
               std::holds_alternative<WriteWords>(each.action);
      });
}

void Checker::say(const Dated &dated) {
  Finding &finding = report.add(onDispatch(dated.finding, dated.dispatch));
  if (dated.dispatch > 0 && !options.dispatches &&
      finding.severity == Severity::Error)
    finding.severity = Severity::Warning;
}

void Checker::sayAsWarning(Dated dated, const std::string &preface) {
  dated.finding.severity = Severity::Warning;
  dated.finding.message.insert(0, preface);
  say(dated);
}

Timing Checker::run() {
  for (const Scripted &each : scripted)
    if (each.slice.cascadeDoubt)
      report.add(*each.slice.cascadeDoubt);
  Timing timing;
  Attempt result = attempt({.slack = Slack::Least});
  if (result.hang || result.drop) {
    Attempt roomy = attempt(timing);
    if (result.hang && roomy.outlasts(result) &&
        (result.hang->dispatch == 0 || !roomy.hang)) {
      result.hang->finding.rule = Rule::NeedsStreamBuffering;
      sayAsWarning(*result.hang, "unless the streams buffer enough, ");
    }
    result = std::move(roomy);
  }
  if (result.hang && hostWrites())
    if (Attempt late = attempt({.lateCores = true}); late.outlasts(result)) {
      sayAsWarning(*result.hang,
                   "if the cores start before the host's writes land, ");
      result = std::move(late);
      timing.lateCores = true;
    }
  if (result.hang && result.drop) {
    Attempt boundless =
        attempt({.lateCores = timing.lateCores, .boundlessQueues = true});
    if (boundless.outlasts(result)) {
      result.drop->finding.severity = Severity::Error;
      result.drop->finding.note(result.hang->finding.at,
                                "without that task, this wait never ends");
      result.hang.reset();
    } else {
      result = std::move(boundless);
    }
  }
  for (const Dated &fault : result.faults)
    say(fault);
  for (const std::optional<Dated> &last : {result.drop, result.hang})
    if (last)
      say(*last);
  return timing;
}

} // namespace

Timing checkDesign(const Design &design, const CheckOptions &options,
                   Report &report) {
  for (const Finding &gap : design.gaps.findings())
    report.add(gap);
  if (!design.gaps.findings().empty())
    return {};
  return Checker(design, options, report).run();
}

} // namespace tileproof
