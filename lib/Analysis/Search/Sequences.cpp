#include "Analysis/Search/Sequences.h"

#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"

namespace tileproof {
namespace {

/// How many orders of the other sequences a faulty one is tried after.
constexpr size_t mostHistories = 32;

/// The sequences that have run, by their indices.
using History = std::vector<size_t>;

bool isError(const Finding &finding) {
  return finding.severity == Severity::Error;
}

bool isUndecided(const Finding &finding) {
  return classOf(finding.rule) == RuleClass::Undecided &&
         finding.severity != Severity::Remark;
}

/// Whether an earlier sequence might have prevented this.
bool mayDependOnHistory(const Finding &finding) {
  return isError(finding) ||
         (finding.severity == Severity::Warning &&
          classOf(finding.rule) == RuleClass::Uninitialized);
}

bool stopsDispatch(const Finding &finding) {
  return isUndecided(finding) ||
         (isError(finding) && (classOf(finding.rule) == RuleClass::Deadlock ||
                               finding.rule == Rule::StreamUnrouted ||
                               finding.rule == Rule::QueueOverflow));
}

class SequenceSearch {
public:
  SequenceSearch(std::span<const EntrySequence> sequences,
                 const CheckOptions &options)
      : sequences(sequences), options(options), states(sequences.size()) {}

  Scenario run(FindingList &report);

private:
  struct State {
    std::vector<Finding> findings;
    /// What has to run before it.
    History needs;
    /// What it does without that.
    std::vector<Finding> remarks;
    /// Whether another sequence needs it.
    bool prepares = false;
    std::set<History> tried;
    /// How it fails after the longest history that was tried.
    std::vector<Finding> laterErrors;
    History longest;
    bool outOfTries = false;
  };

  std::vector<Finding> check(size_t index, const History &history,
                             const CheckOptions &with,
                             Scenario *scenario = nullptr) const;
  std::string nameOf(const History &history) const;
  std::vector<History> historiesFor(size_t index) const;
  bool tryAfterOthers(size_t index);
  void excuse(size_t index, const History &history, std::vector<Finding> after);
  void qualifyErrors(size_t index);
  void reportAll(FindingList &report) const;

  std::span<const EntrySequence> sequences;
  const CheckOptions &options;
  std::vector<State> states;
};

std::vector<Finding> SequenceSearch::check(size_t index, const History &history,
                                           const CheckOptions &with,
                                           Scenario *scenario) const {
  const EntrySequence &entry = sequences[index];
  if (!entry.unsupported.findings().empty())
    return entry.unsupported.findings();
  Subject subject = entry.subject;
  for (size_t earlier : history)
    subject.earlier.push_back(&sequences[earlier].subject.sequence);
  FindingList found;
  Scenario best = searchSchedules(subject, with, found);
  if (scenario)
    *scenario = best;
  return found.takeFindings();
}

/// "@a has run", "@a and @b have run".
std::string SequenceSearch::nameOf(const History &history) const {
  std::vector<std::string> names;
  for (size_t index : history)
    names.push_back(sequences[index].name);
  return listed(names) + (names.size() == 1 ? " has run" : " have run");
}

/// Each other sequence that finishes, with what that needs; and all of them.
std::vector<History> SequenceSearch::historiesFor(size_t index) const {
  std::vector<History> histories;
  History all;
  for (auto [other, state] : llvm::enumerate(states)) {
    if (other == index || llvm::is_contained(state.needs, index) ||
        llvm::any_of(state.findings, stopsDispatch))
      continue;
    History &history = histories.emplace_back(state.needs);
    history.push_back(other);
    for (size_t each : history)
      if (!llvm::is_contained(all, each))
        all.push_back(each);
  }
  if (histories.size() > 1)
    histories.push_back(all);
  return histories;
}

void SequenceSearch::excuse(size_t index, const History &history,
                            std::vector<Finding> after) {
  State &state = states[index];
  for (Finding &alone : state.findings)
    if (mayDependOnHistory(alone) &&
        llvm::none_of(after, [&](const Finding &each) {
          return each.rule == alone.rule && each.at == alone.at;
        })) {
      alone.severity = Severity::Remark;
      alone.message.insert(0, cat("unless ", nameOf(history), " first, "));
      state.remarks.push_back(std::move(alone));
    }
  state.findings = std::move(after);
  state.needs = history;
  state.laterErrors.clear();
  for (size_t earlier : history)
    states[earlier].prepares = true;
}

/// True if some history leaves it with fewer faults, and with no new error.
bool SequenceSearch::tryAfterOthers(size_t index) {
  State &state = states[index];
  auto faults = llvm::count_if(state.findings, mayDependOnHistory);
  if (faults == 0 || !state.needs.empty())
    return false;
  bool stops = llvm::any_of(state.findings, stopsDispatch);
  for (const History &history : historiesFor(index)) {
    if (state.tried.contains(history))
      continue;
    state.outOfTries = state.tried.size() == mostHistories;
    if (state.outOfTries)
      return false;
    state.tried.insert(history);
    std::vector<Finding> after = check(index, history, options);
    std::vector<Finding> newErrors;
    for (const Finding &each : after)
      if (isError(each) &&
          llvm::none_of(state.findings, [&](const Finding &alone) {
            return alone.rule == each.rule && alone.at == each.at &&
                   alone.message == each.message;
          }))
        newErrors.push_back(each);
    if ((stops && llvm::none_of(after, stopsDispatch)) ||
        (newErrors.empty() &&
         llvm::count_if(after, mayDependOnHistory) < faults)) {
      excuse(index, history, std::move(after));
      return true;
    }
    if (history.size() > state.longest.size()) {
      state.longest = history;
      state.laterErrors = std::move(newErrors);
    }
  }
  return false;
}

/// An error stands only if nothing that was left untried could prevent it.
void SequenceSearch::qualifyErrors(size_t index) {
  State &state = states[index];
  auto error = llvm::find_if(state.findings, isError);
  if (error == state.findings.end())
    return;
  if (!state.laterErrors.empty())
    error->note(state.laterErrors.front().at,
                cat("after ", nameOf(state.longest),
                    ", it fails too: ", state.laterErrors.front().message));
  auto unknown = llvm::find_if(states, [&](const State &other) {
    return &other != &state && llvm::any_of(other.findings, isUndecided);
  });
  if (unknown == states.end() && !state.outOfTries)
    return;
  for (Finding &finding : state.findings)
    if (isError(finding) &&
        (stopsDispatch(finding) ||
         classOf(finding.rule) == RuleClass::Uninitialized)) {
      finding.severity = Severity::Warning;
      finding.message.insert(0, "unless another sequence prepares for it, ");
    }
  if (state.outOfTries)
    state.findings.emplace_back(
        Rule::BudgetSpent, sequences[index].subject.sequence.at,
        cat("this sequence was tried after only ", mostHistories,
            " of the others; --sequence checks it alone"));
}

void SequenceSearch::reportAll(FindingList &report) const {
  for (auto [index, state] : llvm::enumerate(states))
    for (const Finding &finding : state.findings) {
      bool shared = llvm::all_of(states, [&](const State &other) {
        return llvm::is_contained(other.findings, finding);
      });
      if (!shared)
        report.add(finding).note(
            sequences[index].subject.sequence.at,
            cat("this is when the host starts ", sequences[index].name));
      else if (index == 0)
        report.add(finding);
    }
}

Scenario SequenceSearch::run(FindingList &report) {
  Scenario first;
  for (auto [index, state] : llvm::enumerate(states))
    state.findings = check(index, {}, options, index == 0 ? &first : nullptr);
  for (bool changed = true; std::exchange(changed, false);)
    for (size_t index = 0; index < states.size(); ++index)
      changed |= tryAfterOthers(index);

  // What prepares for another sequence is not meant to follow itself.
  CheckOptions once = options;
  once.dispatches = 1;
  for (auto [index, state] : llvm::enumerate(states)) {
    if (state.prepares && !state.findings.empty())
      state.findings = check(index, state.needs, once);
    llvm::append_range(state.findings, state.remarks);
    qualifyErrors(index);
  }
  reportAll(report);
  return first;
}

} // namespace

Scenario searchSequences(std::span<const EntrySequence> sequences,
                         const CheckOptions &options, FindingList &report) {
  return SequenceSearch(sequences, options).run(report);
}

} // namespace tileproof
