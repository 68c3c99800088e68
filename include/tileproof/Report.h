// What the library answers: findings, predictions and refusals.

#ifndef TILEPROOF_REPORT_H
#define TILEPROOF_REPORT_H

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace tileproof {

/// What gives the command its status 2: wrong options, a file that cannot be
/// read, a kernel that does not compile. A fault of the design is a finding.
class __attribute__((visibility("default"))) UsageError
    : public std::runtime_error {
public:
  using runtime_error::runtime_error;
  ~UsageError() override;
};

struct ReportContents;

/// The findings about one design. It needs no Session to live on.
class __attribute__((visibility("default"))) Report {
public:
  enum class Verdict : std::uint8_t { Ok, Faulty, Undecided };
  enum class Severity : std::uint8_t { Error, Warning, Remark };

  /// Both count from 1, the column in bytes. Line 0 is the design as a whole.
  struct Place {
    unsigned line = 0;
    unsigned column = 0;
  };

  struct Note {
    Place at;
    std::string message;
  };

  /// Replaces the text from `begin` up to `end`.
  struct Edit {
    Place begin;
    Place end;
    std::string text;
  };

  struct Fix {
    std::string message;
    /// In the order of the text.
    std::vector<Edit> edits;
  };

  struct Finding {
    /// Stable names, such as "fifo-starved" and "deadlock".
    std::string rule;
    std::string ruleClass;
    Severity severity = Severity::Error;
    Place at;
    std::string message;
    std::vector<Note> notes;
    /// Each is enough by itself.
    std::vector<Fix> fixes;
  };

  /// The design's name.
  const std::string &file() const;
  Verdict verdict() const;
  /// In the order of the text, without those that are silenced.
  std::vector<Finding> findings() const;

  /// As the command prints them.
  std::string text() const;
  std::string json() const;

  /// These two are for tileproof's own programs.
  explicit Report(ReportContents contents);
  const ReportContents &internal() const { return *contents; }

private:
  std::shared_ptr<const ReportContents> contents;
};

/// Where the timing model expects the time to go.
struct Prediction {
  double cycles = 0;
  /// A sentence.
  std::string bottleneck;
  /// All the figures, as the command prints them.
  std::string text;
  std::string json;
};

} // namespace tileproof

#endif
