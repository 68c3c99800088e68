#include "Driver/Fixes/FixAttempts.h"

#include "Driver/Pipeline.h"

#include "Diagnostics/RulePolicy.h"

#include <ctime>

namespace tileproof::fix {
namespace {

/// Unlike the time of day, this does not depend on how busy the machine is, or
/// the program's other threads.
double processorSeconds() {
  timespec now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) +
         static_cast<double>(now.tv_nsec) * 1e-9;
}

bool alike(Rule a, Rule b) {
  return a == b || (classOf(a) == RuleClass::Deadlock &&
                    classOf(b) == RuleClass::Deadlock);
}

} // namespace

FixAttempts::FixAttempts(std::vector<Finding> findings, double seconds)
    : known(std::move(findings)), deadline(processorSeconds() + seconds) {}

bool FixAttempts::outOfTime() const { return processorSeconds() >= deadline; }

bool FixAttempts::mayStay(const Finding &finding, OpId origin) const {
  if (finding.severity == Severity::Remark && finding.rule != aim->rule)
    return true;
  return (usualSeverity(finding.rule) != Severity::Error ||
          isOnlyWatchedFor(finding.rule)) &&
         classOf(finding.rule) != RuleClass::Undecided &&
         classOf(finding.rule) != RuleClass::Deadlock &&
         llvm::any_of(known, [&](const Finding &old) {
           return old.rule == finding.rule && old.at == origin &&
                  (old.rule != aim->rule || old.at != aim->at);
         });
}

FixAttempt FixAttempts::run(const Draft &draft, const Finding &finding,
                            Change change) {
  if (outOfTime() || change.splices.empty())
    return {};
  std::optional<Draft> changed = draft.with(change.splices);
  if (!changed)
    return {};
  llvm::Expected<const FindingList &> report = changed->pipeline().check();
  if (llvm::errorToBool(report.takeError()) ||
      llvm::any_of(report->silenced(),
                   [](const Silenced &each) { return each.leavesDoubt; }))
    return {};
  FixAttempt attempt = {Outcome::Fixed, std::move(change), std::move(changed)};
  bool harms = false;
  for (const Finding &each : report->findings()) {
    OpId origin = attempt.draft->originOf(each.at);
    if (mayStay(each, origin))
      continue;
    if (each.rule == Rule::TileOverfull)
      return {Outcome::Unfit};
    if (!alike(each.rule, finding.rule)) {
      harms = true;
      continue;
    }
    // A queue that is certain to overflow may become one that only might.
    bool eased =
        each.rule == Rule::QueueOverflow && each.severity != finding.severity;
    if (origin && origin == draft.originOf(finding.at) && !eased) {
      attempt.outcome = Outcome::Remains;
      attempt.finding = each;
    } else if (!attempt.finding) {
      attempt.outcome = Outcome::Moved;
      attempt.finding = each;
    }
  }
  if (harms && attempt.outcome != Outcome::Remains)
    return {};
  return attempt;
}

} // namespace tileproof::fix
