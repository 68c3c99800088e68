// How `--help` is laid out, and what it says of each command as a whole. What
// it says of an option is where that option is added.

#ifndef TILEPROOF_TOOL_HELP_H
#define TILEPROOF_TOOL_HELP_H

#include <CLI/CLI.hpp>

namespace tileproof {

/// Gives a command, and all the commands under it, tileproof's form of help.
void useOwnHelp(CLI::App &command);

/// "tileproof trace summary".
std::string fullNameOf(const CLI::App &command);

/// "tileproof run [OPTIONS] DESIGN".
std::string usageOf(const CLI::App &command);

/// While this exists, new options of the command go under a heading.
class HelpSection {
public:
  HelpSection(CLI::App &command, const std::string &heading)
      : defaults(*command.option_defaults()), outer(defaults.get_group()) {
    defaults.group(heading);
  }
  ~HelpSection() { defaults.group(outer); }
  HelpSection(const HelpSection &) = delete;
  HelpSection &operator=(const HelpSection &) = delete;

private:
  CLI::OptionDefaults &defaults;
  std::string outer;
};

} // namespace tileproof

#endif
