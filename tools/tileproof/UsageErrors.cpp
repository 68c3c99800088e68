#include "UsageErrors.h"

#include "Help.h"
#include "Support/NearestName.h"
#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"

namespace tileproof {
namespace {

std::vector<std::string> subcommandsOf(const CLI::App &command) {
  std::vector<std::string> names;
  for (const CLI::App *inner : command.get_subcommands({}))
    names.push_back(inner->get_name());
  return names;
}

/// Those at or under `command` that have the option.
std::vector<std::string> commandsWith(const CLI::App &command,
                                      const std::string &option) {
  std::vector<std::string> names;
  if (command.get_option_no_throw(option))
    names.push_back(
        cat("'", llvm::StringRef(fullNameOf(command)).split(' ').second, "'"));
  for (const CLI::App *inner : command.get_subcommands({}))
    llvm::append_range(names, commandsWith(*inner, option));
  return names;
}

std::string explainUnknownOption(const CLI::App &app, const CLI::App &command,
                                 llvm::StringRef word) {
  std::string name = word.split('=').first.str();
  std::string text = cat("'", fullNameOf(command), "' has no option ", name);
  if (name.starts_with("--")) {
    if (auto others = commandsWith(app, name);
        !others.empty() && !app.get_option_no_throw(name))
      return cat(text, "; it is for ", listed(others));
    std::vector<std::string> known;
    for (const CLI::Option *option : command.get_options())
      if (!option->get_group().empty())
        llvm::append_range(known, option->get_lnames());
    if (llvm::StringRef nearest = nearestName(name.substr(2), known);
        !nearest.empty())
      return cat(text, "; did you mean --", nearest, "?");
  }
  if (command.get_name() == "xrt" || command.get_name() == "host")
    text += "; put the program's own arguments after --";
  return text;
}

std::string explainUnknownCommand(const CLI::App &command,
                                  llvm::StringRef word) {
  std::string text =
      cat("'", fullNameOf(command), "' has no subcommand '", word, "'; ");
  std::vector<std::string> known = subcommandsOf(command);
  if (llvm::StringRef nearest = nearestName(word, known); !nearest.empty())
    return cat(text, "did you mean '", nearest, "'?");
  if (!command.get_parent() && word.ends_with_insensitive(".py"))
    return cat(text, "to run the script, use 'tileproof python ", word, "'");
  if (!command.get_parent() && word.ends_with_insensitive(".mlir"))
    return cat(text, "to check the design, use 'tileproof check ", word, "'");
  return cat(text, "it has ", listed(known));
}

std::string explainStrayWord(const CLI::App &app, const CLI::App &command,
                             llvm::StringRef word) {
  if (word.starts_with('-') && word != "-")
    return explainUnknownOption(app, command, word);
  if (!command.get_subcommands({}).empty())
    return explainUnknownCommand(command, word);
  return cat("'", word,
             "' is one argument too many\nUsage: ", usageOf(command));
}

std::string explainMissingArgument(const CLI::App &command) {
  for (const CLI::Option *option : command.get_options())
    if (option->get_required() && option->empty())
      return cat("the ", option->get_type_name(),
                 " argument is missing\nUsage: ", usageOf(command));
  return cat("'", fullNameOf(command), "' needs a subcommand; it has ",
             listed(subcommandsOf(command)));
}

/// Empty if neither of the usual causes applies.
std::string explainValueCount(const CLI::App &command,
                              llvm::StringRef lastWord) {
  for (const CLI::Option *option : command.get_options())
    if (option->get_items_expected_max() == 1 && option->count() > 1)
      return cat(option->get_name(), " may be given only once");
  lastWord.consume_back("=");
  const CLI::Option *last = command.get_option_no_throw(lastWord.str());
  if (last && last->get_items_expected_min() > 0)
    return cat(lastWord, " needs a value: ", last->get_type_name());
  return "";
}

} // namespace

std::string explainUsageError(const CLI::App &app, const CLI::ParseError &error,
                              llvm::StringRef lastWord) {
  using enum CLI::ExitCodes;
  auto kind = static_cast<CLI::ExitCodes>(error.get_exit_code());
  // A stray word is often why something else is missing.
  bool blamesStrayWord = kind == ExtrasError || kind == RequiredError;
  std::string text;
  const CLI::App *command = &app;
  for (;; command = command->get_subcommands().front()) {
    std::vector<std::string> stray = command->remaining();
    std::erase(stray, "--");
    if (blamesStrayWord && !stray.empty())
      text = explainStrayWord(app, *command, stray.front());
    if (!text.empty() || command->get_subcommands().empty())
      break;
  }
  if (text.empty() && kind == RequiredError)
    text = explainMissingArgument(*command);
  if (kind == ArgumentMismatch)
    text = explainValueCount(*command, lastWord);
  return cat(text.empty() ? error.what() : text, "\nRun '",
             fullNameOf(*command), " --help' to see the options.");
}

} // namespace tileproof
