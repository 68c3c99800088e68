#include "RunOptions.h"

#include "SharedOptions.h"

namespace tileproof {
namespace {

void addArgumentFiles(CLI::App &command, RunCommand::Files &files) {
  addNumbered(command, "--in", files.inputs, "N=FILE",
              "What argument N starts as: a .npy file, or raw bytes");
  addNumbered(command, "--out", files.outputs, "N=FILE",
              "Where to save argument N afterwards");
}

} // namespace

CLI::App *addRun(CLI::App &app, RunCommand &run) {
  CLI::App *command = app.add_subcommand("run", "Run a design on real data");
  command
      ->add_option("design", run.design,
                   "An MLIR file or a folder; - is standard input")
      ->type_name("FILE")
      ->required();
  addArgumentFiles(*command, run.files);
  command->add_flag("--then")->description(
      "Start a further call, which has its own --in, "
      "--out, --expect, --origin, --scalar and --sequence");
  addWord(*command, "--format", run.printsJson,
          {{"text", false}, {"json", true}},
          "How to print the findings and the results");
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
