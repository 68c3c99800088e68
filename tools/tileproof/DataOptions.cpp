// The options that show the data inside the array.

#include "SharedOptions.h"

namespace tileproof {
namespace {

/// Adds an option that is given as NAME=FILE, once for each NAME.
void addNamedFiles(CLI::App &command, const std::string &option,
                   std::map<std::string, std::string> &files,
                   const std::string &help) {
  auto take = [&files, option](const std::vector<std::string> &all) {
    for (const std::string &text : all) {
      auto [name, file] = llvm::StringRef(text).split('=');
      if (name.empty() || file.empty())
        throw CLI::ValidationError(
            option, cat("expected NAME=FILE.npy, not '", text, "'"));
      if (!files.emplace(name, file).second)
        throw CLI::ValidationError(option, cat(name, " is given twice"));
    }
  };
  command.add_option_function<std::vector<std::string>>(option, take, help)
      ->type_name("NAME=FILE.npy")
      ->allow_extra_args(false);
}

} // namespace

void addLayouts(CLI::App &command, std::vector<std::string> &layouts) {
  command
      .add_option("--layout", layouts,
                  "Show which host elements land where in a fifo's object")
      ->type_name("NAME[=OBJECT]|line:N")
      ->allow_extra_args(false);
}

void addComparisons(CLI::App &command,
                    std::map<std::string, std::string> &expected,
                    std::vector<std::string> &origins) {
  addNamedFiles(command, "--expect", expected,
                "What argument N, a buffer or a fifo's objects should be");
  command
      .add_option("--origin", origins, "Tell the way that an element has come")
      ->type_name("NAME=INDEX,...")
      ->allow_extra_args(false);
}

void addDataOptions(CLI::App &command, LoadOptions &load) {
  addNamedFiles(command, "--dump", load.dumps,
                "Save a fifo's objects, or what a buffer or argument N holds");
  command
      .add_option("--dump-all", load.dumpFolder,
                  "Save those of every fifo and named buffer")
      ->type_name("FOLDER");
  addComparisons(command, load.expected, load.origins);
  command
      .add_option("--atol", load.absoluteTolerance,
                  "The absolute error that --expect allows; 0 by default")
      ->type_name("X");
  command
      .add_option("--rtol", load.relativeTolerance,
                  "The relative error that it allows on top; 0 by default")
      ->type_name("X");
  addLayouts(command, load.layouts);
  command
      .add_option("--coverage", load.coverage,
                  "Save how often each line of the kernels runs, for LCOV")
      ->type_name("FILE.info");
  command.add_flag("--debug", load.debugsKernels,
                   "Compile the kernels for gdb, with -g -O0");
}

} // namespace tileproof
