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

  ExitStatus run() const;
};

} // namespace tileproof

#endif
