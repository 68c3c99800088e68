// The options that commands in more than one file have.

#ifndef TILEPROOF_TOOL_SHAREDOPTIONS_H
#define TILEPROOF_TOOL_SHAREDOPTIONS_H

#include "Choice.h"
#include "Target/Compiler.h"

#include <CLI/CLI.hpp>

namespace tileproof {

/// Adds what every command that reads a design has. `usual` is the sequence
/// that is taken if none is named.
inline void addSequenceChoice(CLI::App &command, Choice &choice,
                              const std::string &usual) {
  command
      .add_option("--device", choice.device,
                  "The design's device; main by default")
      ->type_name("NAME");
  command
      .add_option("--sequence", choice.sequence,
                  "Its runtime sequence; " + usual + " by default")
      ->type_name("NAME");
  auto takeCompiler = [&choice](const std::string &text) {
    choice.compiler = text;
    if (!parseCompilerVersion(text))
      throw CLI::ValidationError("--compiler", explainBadCompilerVersion(text));
  };
  command
      .add_option_function<std::string>(
          "--compiler", takeCompiler,
          "The mlir-aie whose rules apply; any known one by default")
      ->type_name("YYYY-MM");
}

inline void addReport(CLI::App &command, std::string &page) {
  command.add_option("--report", page, "Also write the results as one page")
      ->type_name("OUT.html");
}

} // namespace tileproof

#endif
