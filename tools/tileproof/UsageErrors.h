// What tileproof says of a command line that it cannot parse.

#ifndef TILEPROOF_TOOL_USAGEERRORS_H
#define TILEPROOF_TOOL_USAGEERRORS_H

#include "llvm/ADT/StringRef.h"

#include <CLI/CLI.hpp>

namespace tileproof {

/// The message for an error that parsing `app` has thrown, and a line that
/// names the help to read. `lastWord` is the last of the command line.
std::string explainUsageError(const CLI::App &app, const CLI::ParseError &error,
                              llvm::StringRef lastWord);

} // namespace tileproof

#endif
