// The command line of `tileproof run`.

#ifndef TILEPROOF_TOOL_RUNOPTIONS_H
#define TILEPROOF_TOOL_RUNOPTIONS_H

#include "RunCommand.h"

namespace tileproof {

CLI::App *addRun(CLI::App &app, RunCommand &run);

/// Takes the options of the calls after each `--then` out of the words of a
/// command line, and into `run`. Throws what CLI11 does.
std::vector<std::string> takeLaterCalls(std::vector<std::string> words,
                                        RunCommand &run);

} // namespace tileproof

#endif
