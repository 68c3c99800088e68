// tileproof's verifier of Intel vISA assembly, as a library. Link with
// -ltileproof-visa; nothing else is needed.

#ifndef TILEPROOF_VISAVERIFIER_H
#define TILEPROOF_VISAVERIFIER_H

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tileproof::visa {

struct Diagnostic {
  enum class Severity { Error, Warning, Remark };

  struct Note {
    std::string message;
    unsigned line = 0;
    unsigned column = 0;
  };

  /// The rule's stable name, such as "visa-operand-type".
  std::string rule;
  Severity severity = Severity::Error;
  std::string message;
  /// The name that the kernel's text was given.
  std::string file;
  /// Both count from 1. Line 0 stands for the text as a whole.
  unsigned line = 0;
  unsigned column = 0;
  std::vector<Note> notes;
};

/// Gathers the diagnostics of every text that it is given. Bad input earns a
/// diagnostic, never an exception or an abort. Separate verifiers may be used
/// from separate threads.
class __attribute__((visibility("default"))) Verifier {
public:
  /// `platform` is a name such as "PVC", in any case. `buildOptions` is the
  /// compiler's command line, such as "-enableEfficient64b". Where one is
  /// empty, the trailer of each text decides.
  explicit Verifier(std::string platform = "", std::string buildOptions = "");
  Verifier(Verifier &&other) noexcept;
  Verifier &operator=(Verifier &&other) noexcept;
  ~Verifier();

  /// Verifies a whole text, which may hold several kernels. Returns whether it
  /// is free of errors.
  bool run(std::string_view text, std::string_view name = "<kernel>");

  /// Verifies one instruction as if it were a new line at the end of the last
  /// text, with the variables and labels of its last kernel. Before any text,
  /// only the predefined variables are known. Returns whether it is free of
  /// errors.
  bool verifyInstruction(std::string_view instruction);

  bool hasErrors() const;
  /// Warnings do not count.
  std::size_t errorCount() const;
  std::optional<Diagnostic> lastError() const;
  /// In the order of the calls, and within one call in that of the text.
  const std::vector<Diagnostic> &diagnostics() const;

  /// Writes every diagnostic as `tileproof check` prints it.
  void writeReport(std::ostream &out) const;
  /// Replaces the file, or leaves it as it was and returns false.
  bool writeReport(const std::string &path) const;

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace tileproof::visa

#endif
