#include "Diagnostics/Finding.h"

#include "Support/Wording.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

namespace tileproof {
namespace {

struct RuleEntry {
  std::string_view name;
  RuleClass ruleClass;
  Severity severity;
};

constexpr std::array ruleTable = {
#define RULE(identifier, name, ruleClass, severity)                            \
  RuleEntry{name, RuleClass::ruleClass, Severity::severity},
#include "Diagnostics/Rules.def"
};

const RuleEntry &entryOf(Rule rule) {
  return ruleTable[static_cast<size_t>(rule)];
}

} // namespace

std::span<const Rule> allRules() {
  static constexpr std::array rules = {
#define RULE(identifier, name, ruleClass, severity) Rule::identifier,
#include "Diagnostics/Rules.def"
  };
  return rules;
}

RuleClass classOf(Rule rule) { return entryOf(rule).ruleClass; }

Severity usualSeverity(Rule rule) { return entryOf(rule).severity; }

std::string_view nameOf(Rule rule) { return entryOf(rule).name; }

std::string_view nameOf(RuleClass ruleClass) {
  constexpr std::array names = {
      "syntax", "verify", "deadlock", "race",     "bounds",
      "lock",   "dma",    "route",    "resource", "uninitialized",
      "trace",  "rule",   "undecided"};
  return names[static_cast<size_t>(ruleClass)];
}

std::string_view nameOf(Severity severity) {
  constexpr std::array names = {"error", "warning", "remark"};
  return names[static_cast<size_t>(severity)];
}

std::string_view nameOf(Verdict verdict) {
  constexpr std::array names = {"ok", "faulty", "undecided"};
  return names[static_cast<size_t>(verdict)];
}

Finding::Finding(Rule rule, OpId at, std::string message,
                 std::source_location wording)
    : rule(rule), severity(usualSeverity(rule)), at(at),
      message(std::move(message)),
      messageId{wording.file_name(), wording.line()} {}

Finding &Finding::note(OpId where, std::string text) {
  notes.push_back({where, std::move(text)});
  return *this;
}

Finding &Finding::fix(std::string text, std::vector<Edit> edits) {
  if (edits.empty())
    return note({}, std::move(text));
  // Insertions at one place keep their order.
  auto extent = [](const Edit &edit) {
    return std::pair(edit.begin, edit.end);
  };
  std::vector<Edit> sorted;
  for (Edit &edit : edits) {
    auto next = std::ranges::upper_bound(sorted, extent(edit), {}, extent);
    sorted.insert(next, std::move(edit));
  }
  fixes.push_back({std::move(text), std::move(sorted)});
  return *this;
}

Finding &FindingList::add(Finding finding) {
  return all.emplace_back(std::move(finding));
}

Finding &FindingList::add(Rule rule, OpId at, std::string message,
                          std::source_location wording) {
  return all.emplace_back(rule, at, std::move(message), wording);
}

void FindingList::addSilenced(Silenced finding) {
  hidden.push_back(std::move(finding));
}

std::vector<Finding> FindingList::takeFindings() {
  return std::exchange(all, {});
}

void FindingList::sort() {
  std::ranges::sort(all, [](const Finding &a, const Finding &b) {
    return std::tie(a.at, a.rule, a.message) <
           std::tie(b.at, b.rule, b.message);
  });
  all.erase(std::ranges::unique(all).begin(), all.end());
}

void FindingList::foldRepeats() {
  constexpr size_t mostNotes = 3;
  std::map<std::pair<std::string, Severity>, size_t> firsts;
  std::map<size_t, std::set<OpId>> repeats;
  for (Finding &finding : takeFindings()) {
    auto [first, fresh] =
        firsts.try_emplace({finding.repeatKey, finding.severity}, all.size());
    if (fresh || finding.repeatKey.empty())
      add(std::move(finding));
    else if (finding.at != all[first->second].at)
      repeats[first->second].insert(finding.at);
  }
  for (const auto &[index, places] : repeats) {
    size_t noted = 0;
    for (OpId at : places | std::views::take(mostNotes)) {
      size_t more = ++noted == mostNotes ? places.size() - noted : 0;
      all[index].note(
          at,
          cat("the same happens here",
              more > 0 ? cat(", and in ", counted(more, "more place")) : ""));
    }
  }
}

Verdict FindingList::verdict() const {
  Verdict verdict = std::ranges::any_of(hidden, &Silenced::leavesDoubt)
                        ? Verdict::Undecided
                        : Verdict::Ok;
  for (const Finding &finding : all) {
    if (finding.severity == Severity::Error)
      return Verdict::Faulty;
    if (classOf(finding.rule) == RuleClass::Undecided &&
        finding.severity != Severity::Remark)
      verdict = Verdict::Undecided;
  }
  return verdict;
}

} // namespace tileproof
