#include "Driver/Fixes/Fixes.h"

#include "Driver/Fixes/FixStrategies.h"
#include "Driver/Pipeline.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace tileproof {
namespace {

using namespace fix;

/// A fault that repeats takes a change for each place.
constexpr size_t mostChanges = 64;
constexpr size_t mostActionsTold = 3;
constexpr size_t mostBytes = size_t{16} << 20;

/// The likeliest first.
std::vector<FixStrategy> strategiesFor(Rule rule) {
  switch (rule) {
  case Rule::TokenMissing:
    return {matchTcts};
  case Rule::WaitTooEarly:
    return {delayWait};
  case Rule::QueueOverflow:
    return {orderTransfers, startSooner};
  case Rule::ResultNotAwaited:
    return {awaitResult};
  case Rule::DescriptorRewritten:
    return {renumberDescriptor, orderTransfers};
  case Rule::DataRace:
    return {orderTransfers, lowerLock};
  case Rule::FifoStarved:
    return {lengthenSupply, shortenResult, deepenFifo};
  case Rule::AcquireExceedsPool:
  case Rule::LockStarved:
  case Rule::NeedsStreamBuffering:
  case Rule::WaitCycle:
    return {raiseLock, deepenFifo};
  default:
    return {};
  }
}

FixAttempt tryStrategies(FixContext &context) {
  FixAttempt best;
  for (FixStrategy strategy : strategiesFor(context.finding.rule))
    if (keepBest(best, strategy(context)))
      break;
  return best;
}

std::string describe(const std::vector<Change> &changes) {
  if (changes.size() == 1 && !changes.front().claim.empty())
    return changes.front().claim;
  std::vector<std::string> actions;
  for (const Change &change : changes)
    if (!llvm::is_contained(actions, change.action))
      actions.push_back(change.action);
  if (actions.size() > mostActionsTold) {
    size_t more = actions.size() - 1;
    return cat(actions.front(), ", and make ", more, " more changes");
  }
  return llvm::join(actions, ", and ");
}

/// Goes on from a change that has helped, until nothing is left of the finding.
std::optional<Fix> complete(FixAttempt attempt, FixAttempts &attempts) {
  std::vector<Change> changes;
  for (size_t round = 0; attempt.helps() && round < mostChanges; ++round) {
    if (OpId subject = attempt.change.subject)
      llvm::erase_if(changes,
                     [&](const Change &old) { return old.subject == subject; });
    changes.push_back(attempt.change);
    if (attempt.outcome == Outcome::Fixed)
      return Fix{describe(changes), attempt.draft->edits()};
    FixAttempt last = std::exchange(attempt, {});
    if (attempts.outOfTime())
      break;
    if (auto context = FixContext::read(*last.draft, *last.finding, attempts))
      attempt = tryStrategies(*context);
  }
  return std::nullopt;
}

void fixOne(const Draft &original, FixAttempts &attempts, Finding &finding) {
  attempts.aimAt(finding);
  std::vector<Note> lessons;
  if (auto context = attempts.outOfTime()
                         ? nullptr
                         : FixContext::read(original, finding, attempts)) {
    if (std::optional<Fix> fix = complete(tryStrategies(*context), attempts)) {
      finding.fix(std::move(fix->message), std::move(fix->edits));
      return;
    }
    lessons = std::move(context->lessons);
  }
  llvm::append_range(finding.notes, lessons);
  if (attempts.outOfTime())
    finding.note(finding.at, "the search for a fix ran out of time; "
                             "--cure-time gives it more");
}

} // namespace

void offerFixes(const std::shared_ptr<Pipeline> &pipeline, double seconds,
                FindingList &report) {
  auto curable = [](const Finding &finding) {
    return finding.at.start() && finding.fixes.empty() &&
           finding.severity != Severity::Remark &&
           !strategiesFor(finding.rule).empty();
  };
  // No change of the source reaches an instruction stream that is made already.
  if (seconds <= 0 || !pipeline->options.instructions.empty() ||
      pipeline->source->text().size() > mostBytes ||
      llvm::none_of(report.findings(), curable))
    return;
  FixAttempts attempts(report.findings(), seconds);
  Draft original(pipeline);
  for (Finding &finding : report.takeFindings()) {
    if (curable(finding))
      fixOne(original, attempts, finding);
    report.add(std::move(finding));
  }
}

} // namespace tileproof
