// tileproof compare

#ifndef TILEPROOF_TOOL_COMPARECOMMAND_H
#define TILEPROOF_TOOL_COMPARECOMMAND_H

#include "Choice.h"
#include "Command.h"

namespace tileproof {

struct CompareCommand {
  std::vector<std::string> designs;
  /// A source, a flag or a kernel's duration that starts with one of the
  /// designs and '=' is for that design alone.
  KernelRequest kernels;
  Choice choice;
  bool printsJson = false;

  ExitStatus run() const;
};

} // namespace tileproof

#endif
