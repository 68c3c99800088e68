// The options that commands in more than one file have.

#ifndef TILEPROOF_TOOL_SHAREDOPTIONS_H
#define TILEPROOF_TOOL_SHAREDOPTIONS_H

#include "Choice.h"
#include "Help.h"
#include "Support/Wording.h"
#include "tileproof/Device.h"

#include "llvm/ADT/StringExtras.h"

#include <CLI/CLI.hpp>

namespace tileproof {

// The headings of `--help` that have options from several files.
constexpr const char *performanceHeading = "Performance";
constexpr const char *simulationHeading = "Simulation";

/// Refuses a value that `validator` does, and says what was expected.
inline CLI::Validator expecting(std::string what, CLI::Validator validator) {
  return {[what = std::move(what),
           validator = std::move(validator)](const std::string &text) {
            return validator(text).empty()
                       ? ""
                       : cat("expected ", what, ", not '", text, "'");
          },
          ""};
}

inline CLI::Validator anyNumber() { return expecting("a number", CLI::Number); }

/// The bounds are whole numbers, even if the value need not be.
template <typename Number>
CLI::Validator numberBetween(Number least, Number most) {
  return expecting(cat(std::integral<Number> ? "a whole number" : "a number",
                       " from ", static_cast<int64_t>(least), " to ",
                       static_cast<int64_t>(most)),
                   CLI::Range(least, most));
}

/// Adds an option that is given as N=VALUE, once for each N.
template <typename Value>
void addNumbered(CLI::App &command, const std::string &name,
                 std::map<unsigned, Value> &values, const std::string &form,
                 const std::string &help) {
  auto take = [&values, name, form](const std::vector<std::string> &all) {
    for (const std::string &text : all) {
      auto [digits, rest] = llvm::StringRef(text).split('=');
      unsigned number = 0;
      Value value{};
      if (digits.getAsInteger(10, number) || rest.empty() ||
          !CLI::detail::lexical_cast(rest.str(), value))
        throw CLI::ValidationError(name,
                                   cat("expected ", form, ", not '", text,
                                       "'; N is the number of an argument of "
                                       "the runtime sequence, counted from 0"));
      if (!values.emplace(number, value).second)
        throw CLI::ValidationError(name, "argument " + digits.str() +
                                             " is given twice");
    }
  };
  command.add_option_function<std::vector<std::string>>(name, take, help)
      ->type_name(form)
      ->allow_extra_args(false);
}

/// Adds an option that takes one of a few words.
template <typename Enum>
void addWord(CLI::App &command, const std::string &name, Enum &value,
             const std::vector<std::pair<std::string, Enum>> &words,
             const std::string &help) {
  std::string form = llvm::join(llvm::make_first_range(words), "|");
  auto take = [&value, words, name, form](const std::string &text) {
    for (const auto &[word, meaning] : words)
      if (llvm::StringRef(text).equals_insensitive(word)) {
        value = meaning;
        return;
      }
    throw CLI::ValidationError(name,
                               "expected " + form + ", not '" + text + "'");
  };
  command.add_option_function<std::string>(name, take, help)->type_name(form);
}

/// Adds what every command that reads a design has. `usual` is the sequence
/// that is taken if none is named.
void addSequenceChoice(CLI::App &command, Choice &choice,
                       const std::string &usual);
/// Adds those, and the others of a command that follows a design.
void addChoice(CLI::App &command, Choice &choice);
void addKernels(CLI::App &command, KernelRequest &kernels);
void addReport(CLI::App &command, std::string &page);

// These are in DataOptions.cpp, and the last adds the others too.
void addLayouts(CLI::App &command, std::vector<std::string> &layouts);
void addComparisons(CLI::App &command,
                    std::map<std::string, std::string> &expected,
                    std::vector<std::string> &origins);
void addDataOptions(CLI::App &command, LoadOptions &load);

} // namespace tileproof

#endif
