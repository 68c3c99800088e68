// tileproof run

#ifndef TILEPROOF_TOOL_RUNCOMMAND_H
#define TILEPROOF_TOOL_RUNCOMMAND_H

#include "Choice.h"
#include "Command.h"

namespace tileproof {

struct RunCommand {
  std::string design;
  /// Paths, by the number of the argument.
  std::map<unsigned, std::string> inputs;
  std::map<unsigned, std::string> outputs;
  KernelRequest kernels;
  Choice choice;
  /// Where the page goes; empty for none.
  std::string page;
  /// Zero for as many as the computer has.
  unsigned threads = 0;
  /// Where the predicted capture goes; may be empty.
  std::string trace;
  /// Unless it is 0, the seed of a schedule by chance.
  uint32_t schedule = 0;
  /// What each byte of the buffers that have no initial value starts as.
  unsigned prefill = 0;

  bool printsStatus = false;

  ExitStatus run() const;
};

} // namespace tileproof

#endif
