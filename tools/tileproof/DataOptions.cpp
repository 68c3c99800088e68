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
                  "Show which elements of the host's buffer an object of fifo "
                  "NAME holds, and in what order (default: object 0). line:N "
                  "picks the transfer in that line")
      ->type_name("NAME[=OBJECT]|line:N")
      ->allow_extra_args(false);
}

void addComparisons(CLI::App &command,
                    std::map<std::string, std::string> &expected,
                    std::vector<std::string> &origins) {
  addNamedFiles(command, "--expect", expected,
                "Compare NAME with this array, and explain any mismatch. NAME "
                "is as for --dump");
  command
      .add_option("--origin", origins,
                  "Follow one element of NAME back through the transfers and "
                  "kernel calls that made it, as in --origin=2=5,9")
      ->type_name("NAME=INDEX,...")
      ->allow_extra_args(false);
}

void addDataOptions(CLI::App &command, LoadOptions &load) {
  HelpSection section(command, "Debugging a wrong result");
  addNamedFiles(command, "--dump", load.dumps,
                "Save all objects that pass through a fifo, or the final "
                "contents of a buffer or an argument. NAME is the fifo's or "
                "buffer's name, or the argument's number");
  command
      .add_option("--dump-all", load.dumpFolder,
                  "Save every fifo and named buffer, as --dump does")
      ->type_name("FOLDER");
  addComparisons(command, load.expected, load.origins);
  command
      .add_option("--atol", load.absoluteTolerance,
                  "The absolute tolerance of --expect, as in numpy.isclose "
                  "(default: 0)")
      ->type_name("X")
      ->check(anyNumber());
  command
      .add_option("--rtol", load.relativeTolerance,
                  "The relative tolerance of --expect (default: 0)")
      ->type_name("X")
      ->check(anyNumber());
  addLayouts(command, load.layouts);
  command
      .add_option("--coverage", load.coverage,
                  "Save the kernels' line coverage in LCOV's format")
      ->type_name("FILE.info");
  command.add_flag("--debug", load.debugsKernels,
                   "Compile the kernels with -g -O0, to debug them in gdb");
}

} // namespace tileproof
