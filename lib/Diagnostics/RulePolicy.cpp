#include "Diagnostics/RulePolicy.h"

#include "Support/NearestName.h"
#include "Support/Wording.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace tileproof {
namespace {

constexpr std::string_view everyRule = "all";

/// From the narrowest to the widest.
std::array<std::string_view, 3> namesOf(Rule rule) {
  return {nameOf(rule), nameOf(classOf(rule)), everyRule};
}

/// Whether the check may have passed over something because of this finding.
bool leavesDoubt(const Finding &finding) {
  RuleClass cause = classOf(finding.rule);
  if (cause == RuleClass::Undecided)
    return finding.severity != Severity::Remark;
  if (finding.severity != Severity::Error)
    return false;
  if (nameOf(finding.rule).starts_with("visa-"))
    return cause == RuleClass::Syntax;
  return !isOnlyWatchedFor(finding.rule);
}

/// What follows `// tileproof:` on a line, outside its strings.
std::optional<llvm::StringRef> directiveOf(llvm::StringRef line) {
  bool quoted = false;
  for (size_t index = 0; index < line.size(); ++index) {
    if (quoted && line[index] == '\\') {
      ++index;
    } else if (line[index] == '"') {
      quoted = !quoted;
    } else if (llvm::StringRef rest = line.substr(index);
               !quoted && rest.consume_front("//")) {
      rest = rest.ltrim();
      if (rest.consume_front("tileproof:"))
        return rest.ltrim();
    }
  }
  return std::nullopt;
}

/// Whatever follows a further colon is the author's reason.
llvm::Error addDirective(SeverityMap &severities, llvm::StringRef directive) {
  auto [word, names] = llvm::getToken(directive.split(':').first);
  for (SeverityOverride severityOverride :
       {SeverityOverride::Ignore, SeverityOverride::Error})
    if (word.equals_insensitive(nameOf(severityOverride)))
      return severities.add(severityOverride, names);
  return llvm::createStringError(
      "expected 'ignore' or 'error' after 'tileproof:'");
}

} // namespace

std::string_view nameOf(SeverityOverride severityOverride) {
  return severityOverride == SeverityOverride::Ignore ? "ignore" : "error";
}

llvm::Expected<std::vector<Rule>> rulesNamed(llvm::StringRef name) {
  std::string lower = name.lower();
  std::vector<std::string_view> known = {everyRule};
  for (RuleClass ruleClass :
       llvm::enum_seq_inclusive(RuleClass::Syntax, RuleClass::Undecided,
                                llvm::force_iteration_on_noniterable_enum))
    known.push_back(nameOf(ruleClass));
  std::vector<Rule> rules;
  for (Rule rule : allRules()) {
    known.push_back(nameOf(rule));
    if (llvm::is_contained(namesOf(rule), lower))
      rules.push_back(rule);
  }
  if (llvm::is_contained(known, lower))
    return rules;

  llvm::StringRef nearest =
      nearestName(name, known, std::min<size_t>(name.size() / 3, 4));
  return llvm::createStringError(
      cat("no rule or class is named '", name, "'; ",
          nearest.empty() ? "'tileproof explain' lists them"
                          : cat("did you mean '", nearest, "'?")));
}

bool isOnlyWatchedFor(Rule rule) {
  return llvm::is_contained(
             {RuleClass::Race, RuleClass::Uninitialized, RuleClass::Rule},
             classOf(rule)) ||
         llvm::is_contained({Rule::DescriptorRewritten, Rule::InputLeftOver,
                             Rule::DmaOutOfBounds, Rule::CoreOutOfBounds,
                             Rule::CoreMisaligned, Rule::KernelReadsOutside,
                             Rule::ReleaseNotHeld, Rule::TraceConflict},
                            rule);
}

llvm::Error SeverityMap::add(SeverityOverride severityOverride,
                             llvm::StringRef names) {
  llvm::SmallVector<llvm::StringRef> each;
  llvm::SplitString(names, each, ", \t");
  std::string problem =
      each.empty() ? "expected the name of a rule or class" : "";
  for (llvm::StringRef name : each) {
    if (llvm::Expected<std::vector<Rule>> rules = rulesNamed(name); !rules)
      problem = llvm::toString(rules.takeError());
    else if (byName.try_emplace(name.lower(), severityOverride).first->second !=
             severityOverride)
      problem = cat("'", name, "' cannot be both ignored and an error");
  }
  return problem.empty() ? llvm::Error::success()
                         : llvm::createStringError(problem);
}

std::optional<SeverityOverride> SeverityMap::of(Rule rule) const {
  for (std::string_view name : namesOf(rule))
    if (auto found = byName.find(name); found != byName.end())
      return found->second;
  return std::nullopt;
}

void RulePolicy::addComments(const SourceText &source, FindingList &report) {
  if (!source.text().contains("tileproof:"))
    return;
  // A comment on a line of its own is for the next line of code.
  std::optional<SeverityMap> pending;
  uint32_t number = 0;
  for (llvm::StringRef line : llvm::split(source.text(), '\n')) {
    ++number;
    line = line.rtrim();
    if (std::optional<llvm::StringRef> directive = directiveOf(line)) {
      Position at = {
          number, static_cast<uint32_t>(directive->begin() - line.begin() + 1)};
      if (llvm::Error error =
              addDirective(pending ? *pending : pending.emplace(), *directive))
        report.add(Rule::UnknownRule, at, llvm::toString(std::move(error)));
    }
    if (pending && !line.empty() && !line.ltrim().starts_with("//"))
      ofLine[number] = *std::exchange(pending, std::nullopt);
  }
}

void RulePolicy::add(std::span<const OpId> places, SeverityMap severities) {
  for (OpId place : places)
    ofPlace[place].push_back(ofOps.size());
  ofOps.push_back(std::move(severities));
}

std::optional<SeverityOverride>
RulePolicy::localOverride(const Finding &finding) const {
  if (auto line = ofLine.find(finding.at.start().line); line != ofLine.end())
    if (std::optional<SeverityOverride> asked = line->second.of(finding.rule))
      return asked;
  if (auto place = ofPlace.find(finding.at); place != ofPlace.end())
    for (size_t index : llvm::reverse(place->second))
      if (std::optional<SeverityOverride> asked = ofOps[index].of(finding.rule))
        return asked;
  return std::nullopt;
}

void RulePolicy::apply(FindingList &report) const {
  report.sort();
  bool gaveUp = llvm::any_of(report.findings(), [](const Finding &finding) {
    return finding.rule == Rule::VisaTooManyErrors;
  });
  for (Finding &finding : report.takeFindings()) {
    std::optional<SeverityOverride> local = localOverride(finding);
    std::optional<SeverityOverride> asked =
        local ? local : everywhere.of(finding.rule);
    if (asked == SeverityOverride::Ignore) {
      bool doubt = gaveUp || leavesDoubt(finding);
      report.addSilenced({std::move(finding), local.has_value(), doubt});
      continue;
    }
    if (asked == SeverityOverride::Error &&
        finding.severity == Severity::Warning)
      finding.severity = Severity::Error;
    report.add(std::move(finding));
  }
  report.foldRepeats();
}

} // namespace tileproof
