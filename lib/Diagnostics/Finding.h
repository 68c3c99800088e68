// What tileproof has to say about a file. Printing is left to TextReport.h,
// JsonReport.h and SarifReport.h.

#ifndef TILEPROOF_DIAGNOSTICS_FINDING_H
#define TILEPROOF_DIAGNOSTICS_FINDING_H

#include "Support/OpId.h"

#include <memory>
#include <optional>
#include <source_location>
#include <span>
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
#include "Diagnostics/Rules.def"
};

enum class Verdict : uint8_t { Ok, Faulty, Undecided };

/// In the order of Rules.def.
std::span<const Rule> allRules();
RuleClass classOf(Rule rule);
Severity usualSeverity(Rule rule);
std::string_view nameOf(Rule rule);
std::string_view nameOf(RuleClass ruleClass);
std::string_view nameOf(Severity severity);
std::string_view nameOf(Verdict verdict);

struct Note {
  OpId at;
  std::string message;

  bool operator==(const Note &) const = default;
};

/// Replaces the text from `begin` up to `end`. If they are equal, it inserts.
struct Edit {
  Position begin;
  Position end;
  std::string text;

  bool operator==(const Edit &) const = default;
};

/// A change of the file that fixes a fault.
struct Fix {
  std::string message;
  /// At least one. They are in source order, and do not overlap.
  std::vector<Edit> edits;

  bool operator==(const Fix &) const = default;
};

struct WaitGraph;

/// What a fix or a picture needs to know of a finding, and its message only
/// says. It does not count when findings are compared.
struct Facts {
  /// How many elements a transfer into the array moves, and would have to.
  struct Shortfall {
    OpId at;
    int64_t moved;
    int64_t needed;
  };
  struct Misspelling {
    std::string given;
    std::string meant;
  };

  /// For a hang, as Analysis/Hangs/WaitGraph.h has it.
  std::shared_ptr<const WaitGraph> waits;
  std::optional<Shortfall> shortfall;
  std::optional<Misspelling> misspelling;

  bool operator==(const Facts &) const { return true; }
};

/// The place in tileproof's code where a message is worded.
struct MessageId {
  std::string_view file;
  uint32_t line = 0;

  auto operator<=>(const MessageId &) const = default;
};

struct Finding {
  /// Starts with the rule's usual severity.
  Finding(Rule rule, OpId at, std::string message,
          std::source_location wording = std::source_location::current());

  Finding &note(OpId where, std::string text);
  /// Offers one fix, whose edits may come in any order. Without edits, as for
  /// bytecode, it becomes a note.
  Finding &fix(std::string text, std::vector<Edit> edits);
  bool operator==(const Finding &) const = default;

  Rule rule;
  Severity severity;
  OpId at;
  std::string message;
  /// Which message it is, whatever names and numbers fill it.
  MessageId messageId;
  std::vector<Note> notes;
  /// Each is enough by itself.
  std::vector<Fix> fixes;
  Facts facts;
  /// The dispatch that shows it, from 0.
  uint32_t dispatch = 0;
  /// The parts of the array that it is about, as Sim/Parts.h numbers them.
  std::vector<uint64_t> parts;
  /// Findings that have the same key are repeats of each other. Empty for none.
  std::string repeatKey;
  /// Whether it gets a key from its message's id and the form of its op, so
  /// that one fault in many like cores is told once.
  bool repeatsInLikeOps = false;
};

/// A finding that the user asked not to hear of.
struct Silenced {
  Finding finding;
  /// Whether the file asked, and not the command line.
  bool inSource = false;
  /// Whether some of the file may have gone unchecked because of the finding.
  bool leavesDoubt = false;
};

/// The findings about one file.
class FindingList {
public:
  /// The reference holds until the next finding is added.
  Finding &add(Finding finding);
  Finding &add(Rule rule, OpId at, std::string message,
               std::source_location wording = std::source_location::current());

  /// Keeps a finding out of `findings`, and from making the file faulty.
  void addSilenced(Silenced finding);
  /// Removes the findings, but not the silenced ones.
  std::vector<Finding> takeFindings();

  /// Puts the findings in source order and drops exact repeats.
  void sort();
  /// Turns each repeat into a note on the first finding of its key and
  /// severity.
  void foldRepeats();

  const std::vector<Finding> &findings() const { return all; }
  const std::vector<Silenced> &silenced() const { return hidden; }
  Verdict verdict() const;

private:
  std::vector<Finding> all;
  std::vector<Silenced> hidden;
};

} // namespace tileproof

#endif
