#include "RunOptions.h"

#include "SharedOptions.h"

namespace tileproof {
namespace {

void addArgumentFiles(CLI::App &command, RunCommand::Files &files) {
  addNumbered(command, "--in", files.inputs, "N=FILE",
              "Load argument N of the runtime sequence from a .npy file, or "
              "from raw bytes (default: zeros)");
  addNumbered(command, "--out", files.outputs, "N=FILE",
              "Save argument N after the run: as a NumPy array if FILE ends in "
              ".npy, and otherwise as raw bytes");
}

} // namespace

CLI::App *addRun(CLI::App &app, RunCommand &run) {
  CLI::App *command = app.add_subcommand(
      "run", "Run a design on your data, on the simulated array");
  command
      ->add_option("design", run.design,
                   "The design's MLIR file, its build folder, or a folder from "
                   "'tileproof python --save-call'; - reads standard input")
      ->type_name("DESIGN")
      ->required();
  addArgumentFiles(*command, run.files);
  command->add_flag("--then")->description(
      "Call the design again, without resetting the array. Any --in, --out, "
      "--expect, --origin, --scalar and --sequence after this belong to the "
      "new call");
  addWord(*command, "--format", run.printsJson,
          {{"text", false}, {"json", true}},
          "The format of the findings and the results (default: text)");
  addDeviceOptions(*command, run);
  return command;
}

std::vector<std::string> takeLaterCalls(std::vector<std::string> words,
                                        RunCommand &run) {
  auto last = std::ranges::find(words, "--");
  auto next = std::find(words.begin(), last, "--then");
  std::vector<std::string> rest(words.begin(), next);
  while (next != last) {
    auto end = std::find(next + 1, last, "--then");
    RunCommand::Call &call = run.laterCalls.emplace_back();
    CLI::App app;
    app.allow_extras()->set_help_flag();
    addArgumentFiles(app, call.files);
    addComparisons(app, call.expected, call.origins);
    addNumbered(app, "--scalar", call.scalars, "N=VALUE", "");
    app.add_option("--sequence", call.sequence);
    app.parse(std::vector(std::reverse_iterator(end),
                          std::reverse_iterator(next + 1)));
    llvm::append_range(rest, app.remaining());
    next = end;
  }
  rest.insert(rest.end(), last, words.end());
  return rest;
}

} // namespace tileproof
