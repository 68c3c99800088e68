// tileproof run

#ifndef TILEPROOF_TOOL_RUNCOMMAND_H
#define TILEPROOF_TOOL_RUNCOMMAND_H

#include "Command.h"
#include "DeviceOptions.h"

namespace tileproof {

struct RunCommand : DeviceOptions {
  std::string design;
  /// Paths, by the number of the argument.
  std::map<unsigned, std::string> inputs;
  std::map<unsigned, std::string> outputs;
  /// The raw arguments of a call that the design's folder has saved.
  std::map<unsigned, std::string> savedInputs;

  /// Adds the options and the arguments of such a call.
  void takeFolder();
  ExitStatus run() const;
};

} // namespace tileproof

#endif
