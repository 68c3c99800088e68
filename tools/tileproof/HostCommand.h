// tileproof host

#ifndef TILEPROOF_TOOL_HOSTCOMMAND_H
#define TILEPROOF_TOOL_HOSTCOMMAND_H

#include "Choice.h"
#include "Exec/Native/KernelRequest.h"

namespace tileproof {

struct HostCommand {
  std::string design;
  /// Either may be empty, but not both.
  std::string program;
  std::string emitted;
  std::vector<std::string> arguments;
  std::vector<std::string> flags;
  /// For the tiles that name none; may be empty.
  std::string allocationScheme;
  KernelRequest kernels;
  Choice choice;
  bool explainsTimeouts = false;

  /// Gives the program's exit status, or an `ExitStatus` if it did not start.
  int run() const;
};

} // namespace tileproof

#endif
