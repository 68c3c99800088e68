// The files that a command will read and write, so that it can refuse to lose
// one before it starts.

#ifndef TILEPROOF_TOOL_FILEPLAN_H
#define TILEPROOF_TOOL_FILEPLAN_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace tileproof {

struct Choice;
struct LoadOptions;

/// What a file holds, as far as that decides what it may replace.
enum class Contents : uint8_t {
  /// An argument. It alone may replace an input, and only another argument.
  Argument,
  /// A result that is not text.
  Binary,
  /// It may replace an earlier design that the command does not read.
  Design,
  /// These two replace only their like, as their options are easily taken for
  /// switches, and then take the next word for their file.
  Page,
  HostInterface,
  Other
};

/// In each call, "-" is a standard stream, and an empty path is no file.
class FilePlan {
public:
  void reads(const std::string &path, Contents contents = Contents::Other);
  void reads(const Choice &choice);
  void writes(const std::string &option, const std::string &path,
              Contents contents = Contents::Other);
  /// The expected arrays, the dumps that are named, and the coverage.
  void uses(const LoadOptions &load);
  /// The command's own results go to standard output.
  void printsResults() { writes("the result", "-"); }

  /// Whether a file is one of the outputs so far.
  bool isOutput(const std::string &path) const;
  /// Whether one of the outputs goes where standard output does.
  bool usesStandardOutput() const;

  /// Refuses an output that cannot be written, that would replace an input, a
  /// design or a source, or that shares its place with another.
  llvm::Error check() const;

private:
  struct File {
    std::string option;
    std::string path;
    Contents contents;
  };

  llvm::Error check(const File &output) const;

  std::vector<File> inputs;
  std::vector<File> outputs;
};

} // namespace tileproof

#endif
