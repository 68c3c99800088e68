// Starts other programs, and sees that they do not outlive this one.

#ifndef TILEPROOF_SUPPORT_FILES_CHILDPROCESS_H
#define TILEPROOF_SUPPORT_FILES_CHILDPROCESS_H

#include "llvm/Support/Error.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace tileproof {

struct ChildCommand {
  std::string executable;
  /// The first is the name that the program knows itself by.
  std::vector<std::string> words;
  /// Each is NAME=VALUE, on top of this program's environment.
  std::vector<std::string> variables = {};
  /// Files in place of standard input, output and error. An output is added to.
  std::array<std::optional<std::string>, 3> streams = {};
};

struct ChildEnding {
  /// As a shell gives it.
  int status = 0;
  /// The signal that ended it, in words; may be empty.
  std::string signal = {};
};

/// The child is killed when the calling thread ends, however that comes about.
/// An error gives the cause alone.
llvm::Expected<pid_t> startChild(ChildCommand command);

llvm::Expected<ChildEnding> waitForChild(pid_t child);

} // namespace tileproof

#endif
