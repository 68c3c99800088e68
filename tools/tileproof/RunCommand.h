// tileproof run

#ifndef TILEPROOF_TOOL_RUNCOMMAND_H
#define TILEPROOF_TOOL_RUNCOMMAND_H

#include "Command.h"
#include "DeviceOptions.h"

namespace tileproof {

struct RunCommand : DeviceOptions {
  /// Paths, by the number of the argument.
  struct Files {
    std::map<unsigned, std::string> inputs;
    std::map<unsigned, std::string> outputs;
  };

  /// What one call of the sequence is given, and is asked.
  struct Call {
    Files files = {};
    std::map<std::string, std::string> expected = {};
    std::vector<std::string> origins = {};
    /// Those that differ from the call before it.
    std::map<unsigned, int64_t> scalars = {};
    std::string sequence = {};
  };

  std::string design;
  /// Of the first call, whose other options are with the Device's.
  Files files;
  /// The raw arguments of a call that the design's folder has saved.
  std::map<unsigned, std::string> savedInputs;
  std::vector<Call> laterCalls;
  bool printsJson = false;

  /// Adds the options and the arguments of such a call.
  void takeFolder();
  ExitStatus run() const;
};

} // namespace tileproof

#endif
