#include "Analysis/Search/Causes.h"

#include "Analysis/Hangs/Hang.h"

#include "llvm/ADT/STLExtras.h"

namespace tileproof {
namespace {

/// Whether a fault of one rule brings one of another about, where both concern
/// the same lock, channel, buffer or argument.
bool leadsTo(Rule cause, Rule effect) {
  auto isAmong = [&](std::initializer_list<Rule> rules) {
    return llvm::is_contained(rules, effect);
  };
  switch (cause) {
  case Rule::LockOutOfRange:
  case Rule::ReleaseNotHeld:
  case Rule::DescriptorRewritten:
    return effect == Rule::DataRace;
  case Rule::DataRace:
    return isAmong({Rule::UnwrittenRead, Rule::OutputOverwritten});
  case Rule::DmaOutOfBounds:
  case Rule::CoreOutOfBounds:
    return isAmong({Rule::UnwrittenRead, Rule::OutputUnwritten});
  case Rule::ResultNotAwaited:
    return effect == Rule::OutputUnwritten;
  default:
    return false;
  }
}

/// For two findings that share a part.
bool follows(const Finding &effect, const Finding &cause) {
  if (cause.severity > effect.severity || cause.dispatch > effect.dispatch)
    return false;
  if (cause.severity == Severity::Remark)
    return cause.rule == effect.rule && cause.dispatch < effect.dispatch;
  // A task that is left over from one dispatch is in the next one's way.
  if (classOf(effect.rule) == RuleClass::Dma &&
      cause.dispatch < effect.dispatch)
    return true;
  return leadsTo(cause.rule, effect.rule) ||
         (cause.rule == effect.rule && effect.severity == Severity::Remark);
}

} // namespace

std::vector<Finding> findingsOf(Attempt attempt) {
  std::vector<Finding> all = std::move(attempt.faults);
  if (attempt.drop) {
    // The task that is dropped for certain says more than one that may be.
    llvm::erase_if(all, [&](const Finding &each) {
      return each.rule == Rule::QueueOverflow &&
             each.parts == attempt.drop->parts;
    });
    all.push_back(*attempt.drop);
  }
  if (attempt.hang)
    all.push_back(*attempt.hang);
  return all;
}

void reportCauses(std::span<const Finding> findings, FindingList &report) {
  std::map<uint64_t, std::vector<const Finding *>> byPart;
  for (const Finding &finding : findings)
    for (uint64_t part : finding.parts)
      byPart[part].push_back(&finding);
  for (const Finding &finding : findings) {
    if (llvm::any_of(finding.parts, [&](uint64_t part) {
          return llvm::any_of(byPart[part], [&](const Finding *other) {
            return follows(finding, *other);
          });
        }))
      continue;
    report.add(withDispatch(finding)).repeatsInLikeOps = true;
  }
}

} // namespace tileproof
