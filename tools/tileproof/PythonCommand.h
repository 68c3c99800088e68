// tileproof python

#ifndef TILEPROOF_TOOL_PYTHONCOMMAND_H
#define TILEPROOF_TOOL_PYTHONCOMMAND_H

#include "Command.h"
#include "DeviceOptions.h"

namespace tileproof {

/// Only starts the Python package, which does the work.
struct PythonCommand : DeviceOptions {
  /// The interpreter's: a script or -m MODULE, and what follows.
  std::vector<std::string> arguments;
  std::string interpreter;
  std::string npu = "npu2";
  bool usesHardware = false;
  /// Each of these paths may be empty.
  std::string design;
  std::string sarif;
  std::string savedCall;

  /// Takes the words of the command line from the first that is not one of the
  /// command's options, and gives how many come before them.
  size_t takeArguments(const CLI::App &command,
                       llvm::ArrayRef<const char *> words);
  /// Returns only if the interpreter cannot be started.
  ExitStatus run() const;
};

CLI::App *addPython(CLI::App &app, PythonCommand &python);

} // namespace tileproof

#endif
