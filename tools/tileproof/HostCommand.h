// tileproof host

#ifndef TILEPROOF_TOOL_HOSTCOMMAND_H
#define TILEPROOF_TOOL_HOSTCOMMAND_H

#include "Choice.h"
#include "tileproof/Options.h"

namespace tileproof {

struct HostCommand {
  std::string design;
  /// Either may be empty, but not both.
  std::string program;
  std::string emitted;
  std::vector<std::string> arguments;
  std::vector<std::string> flags;
  KernelRequest kernels;
  Choice choice;
  bool explainsTimeouts = false;

  /// Gives the program's exit status, or an `ExitStatus` if it did not start.
  int run() const;
};

} // namespace tileproof

#endif
