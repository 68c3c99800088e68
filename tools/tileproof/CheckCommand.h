// tileproof check

#ifndef TILEPROOF_TOOL_CHECKCOMMAND_H
#define TILEPROOF_TOOL_CHECKCOMMAND_H

#include "Choice.h"
#include "Command.h"

namespace tileproof {

struct CheckCommand {
  enum class Format : uint8_t { Text, Json, Sarif };

  std::vector<std::string> files;
  Format format = Format::Text;
  Choice choice;
  std::vector<std::string> scripts;
  /// For the search for fixes, in each file.
  double fixSeconds = 2;
  /// The language server asks for no more than so many, errors first.
  size_t mostFindings = SIZE_MAX;
  /// What `Session::layout` is asked for.
  std::vector<std::string> layouts;
  /// Where the page goes; empty for none.
  std::string page;
  /// That of tileproof, for SARIF.
  std::string version;

  ExitStatus run() const;
};

} // namespace tileproof

#endif
