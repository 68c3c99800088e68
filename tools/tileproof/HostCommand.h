// tileproof host

#ifndef TILEPROOF_TOOL_HOSTCOMMAND_H
#define TILEPROOF_TOOL_HOSTCOMMAND_H

#include "Choice.h"
#include "Host/HostRun.h"

namespace tileproof {

struct HostCommand {
  std::string design;
  /// Either this or the program may be empty, but not both.
  std::string emitted;
  HostRequest request;
  KernelRequest kernels;
  Choice choice;

  /// Gives the program's exit status, or an `ExitStatus` if it did not start.
  int run() const;
};

} // namespace tileproof

#endif
