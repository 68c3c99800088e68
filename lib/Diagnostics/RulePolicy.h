// Which rules the user wants silenced, or made errors.

#ifndef TILEPROOF_DIAGNOSTICS_RULEPOLICY_H
#define TILEPROOF_DIAGNOSTICS_RULEPOLICY_H

#include "Diagnostics/Finding.h"
#include "Diagnostics/SourceText.h"

#include <map>
#include <optional>

namespace tileproof {

enum class SeverityOverride : uint8_t { Ignore, Error };

/// "ignore" or "error", as options, comments and attributes spell them.
std::string_view nameOf(SeverityOverride severityOverride);

/// The rules that a rule's name, a class's name or "all" stands for, in any
/// letter case. Fails with the nearest name.
llvm::Expected<std::vector<Rule>> rulesNamed(llvm::StringRef name);

/// Whether a design is followed on past a fault of this rule.
bool isOnlyWatchedFor(Rule rule);

/// What is asked in one place: on the command line, or for one op.
class SeverityMap {
public:
  /// Commas or blanks separate the names. Those that are known count, even if
  /// it fails for another.
  llvm::Error add(SeverityOverride severityOverride, llvm::StringRef names);
  /// A rule's name counts before its class, and that before "all".
  std::optional<SeverityOverride> of(Rule rule) const;

private:
  std::map<std::string, SeverityOverride, std::less<>> byName;
};

/// The overrides for one file. Those for a place count before those for all.
class RulePolicy {
public:
  explicit RulePolicy(SeverityMap everywhere)
      : everywhere(std::move(everywhere)) {}

  /// Reads the comments `// tileproof: ignore NAMES` and `// tileproof: error
  /// NAMES`, and reports those that it does not understand.
  void addComments(const SourceText &source, FindingList &report);

  /// For the findings at exactly these places. Of two calls, the later wins.
  void add(std::span<const OpId> places, SeverityMap severities);

  /// Then sorts the report and folds its repeats. It may be called again once
  /// there are more findings.
  void apply(FindingList &report) const;

private:
  std::optional<SeverityOverride> localOverride(const Finding &finding) const;

  SeverityMap everywhere;
  std::map<uint32_t, SeverityMap> ofLine;
  std::vector<SeverityMap> ofOps;
  /// Indices into `ofOps`.
  std::map<OpId, std::vector<size_t>> ofPlace;
};

} // namespace tileproof

#endif
