// What tileproof has to say about a file. Printing is left to TextReport.h and
// JsonReport.h.

#ifndef TILEPROOF_FINDINGS_FINDING_H
#define TILEPROOF_FINDINGS_FINDING_H

#include "Support/Position.h"

#include <string>
#include <string_view>
#include <vector>

namespace tileproof {

enum class Severity : uint8_t { Error, Warning, Remark };

/// The kind of cause that a rule names.
enum class RuleClass : uint8_t {
  Syntax,
  Verify,
  Deadlock,
  Race,
  Bounds,
  Lock,
  Dma,
  Route,
  Resource,
  Uninitialized,
  Trace,
  Rule,
  Undecided,
};

enum class Rule : uint8_t {
#define RULE(identifier, name, ruleClass, severity) identifier,
#include "Findings/Rules.def"
};

enum class Verdict : uint8_t { Ok, Faulty, Undecided };

RuleClass classOf(Rule rule);
std::string_view nameOf(Rule rule);
std::string_view nameOf(RuleClass ruleClass);
std::string_view nameOf(Severity severity);
std::string_view nameOf(Verdict verdict);

struct Note {
  Position at;
  std::string message;

  bool operator==(const Note &) const = default;
};

struct Finding {
  /// Starts with the rule's usual severity.
  Finding(Rule rule, Position at, std::string message);

  Finding &note(Position where, std::string text);
  bool operator==(const Finding &) const = default;

  Rule rule;
  Severity severity;
  Position at;
  std::string message;
  std::vector<Note> notes;
};

/// The findings about one file.
class Report {
public:
  /// The reference holds until the next finding is added.
  Finding &add(Finding finding);
  Finding &add(Rule rule, Position at, std::string message);

  /// Puts the findings in source order and drops exact repeats.
  void sort();

  const std::vector<Finding> &findings() const { return all; }
  Verdict verdict() const;

private:
  std::vector<Finding> all;
};

} // namespace tileproof

#endif
