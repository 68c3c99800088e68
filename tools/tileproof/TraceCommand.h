// tileproof trace

#ifndef TILEPROOF_TOOL_TRACECOMMAND_H
#define TILEPROOF_TOOL_TRACECOMMAND_H

#include "Choice.h"
#include "Command.h"

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
} // namespace CLI

namespace tileproof {

struct TraceCommand {
  std::string capture;
  /// Empty if there is none.
  std::string design;
  Choice choice;
  std::optional<int32_t> columnShift;
  unsigned run = 1;
  /// One of the command's formats, or empty for its default.
  std::string format;
  std::string output = "-";
  /// Where the summary's page goes; empty for none.
  std::string page;

  ExitStatus decode() const;
  ExitStatus summarize() const;
  ExitStatus printRegisters() const;

  static std::vector<std::string> decodeFormats();
};

/// Adds `trace` and its subcommands, which leave their result in `status`.
void addTrace(CLI::App &app, ExitStatus &status);

} // namespace tileproof

#endif
