// The command line. It only fills in a command's struct, and runs that.

#include "CheckCommand.h"
#include "CompareCommand.h"
#include "Dialect/Reader/Bytecode.h"
#include "ExplainCommand.h"
#include "HelpExamples.h"
#include "HostCommand.h"
#include "PassThrough.h"
#include "Process.h"
#include "PythonCommand.h"
#include "RunOptions.h"
#include "SharedOptions.h"
#include "Support/Wording.h"
#include "Target/NewestCompiler.h"
#include "TraceCommand.h"
#include "XrtCommand.h"
#include "tileproof/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/raw_ostream.h"

#include <CLI/CLI.hpp>

using namespace tileproof;

namespace {

CLI::App *addCheck(CLI::App &app, CheckCommand &check) {
  CLI::App *command =
      app.add_subcommand("check", "Find a design's faults, and explain them");
  command
      ->add_option("files", check.files,
                   "MLIR or vISA files; - is standard input")
      ->type_name("FILE")
      ->required();
  addWord(*command, "--format", check.format,
          {{"text", CheckCommand::Format::Text},
           {"json", CheckCommand::Format::Json},
           {"sarif", CheckCommand::Format::Sarif}},
          "How to print the findings");
  addWord(
      *command, "--stop-after", check.choice.stopAfter,
      {{"verify", Choice::Stage::Verify}, {"fit", Choice::Stage::Fit}},
      "Stop after the ops' own rules, or after what a compiler would refuse");
  command
      ->add_option(
          "--platform", check.choice.platform,
          "The GPU that vISA is for; the one that the dump names by default")
      ->type_name("NAME");
  command
      ->add_option("--rules", check.scripts,
                   "Your own rules, as a script in the transform dialect")
      ->type_name("SCRIPT")
      ->allow_extra_args(false);
  command
      ->add_option("--cure-time", check.fixSeconds,
                   "How long to look for cures in each file; 2 by default")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.0, 1e6).description(""));
  command->add_option("--most-findings", check.mostFindings)->group("");
  addLayouts(*command, check.layouts);
  addReport(*command, check.page);
  addChoice(*command, check.choice);
  check.version = TILEPROOF_VERSION;
  return command;
}

CLI::App *addHost(CLI::App &app, HostCommand &host) {
  CLI::App *command = app.add_subcommand(
      "host", "Run a test_library program on the simulated array");
  command
      ->add_option("design", host.design, "An MLIR file; - is standard input")
      ->type_name("FILE")
      ->required();
  command
      ->add_option("program", host.request.program, "Its C++, or an executable")
      ->type_name("FILE");
  command
      ->add_option("arguments", host.request.arguments,
                   "The program's, after --")
      ->type_name("WORD");
  command
      ->add_option("--host-flag", host.request.flags,
                   "A flag or a further source for the program's compiler")
      ->type_name("FLAG")
      ->allow_extra_args(false);
  command->add_option("--emit", host.emitted, "Save the design's aie_inc.cpp")
      ->type_name("FILE");
  command->add_flag("--explain-timeouts", host.request.explainsTimeouts,
                    "Say who waits for what whenever a lock times out");
  addKernels(*command, host.kernels);
  addChoice(*command, host.choice);
  // The program takes the place of the sequence.
  for (const char *name :
       {"--sequence", "--scalar", "--insts", "--dispatches", "--profile",
        "--what-if", "--calibrate", "--every-step"})
    command->remove_option(command->get_option(name));
  return command;
}

CLI::App *addCompare(CLI::App &app, CompareCommand &compare) {
  CLI::App *command = app.add_subcommand(
      "compare", "Rank designs by their predicted time, in one table");
  command
      ->add_option("designs", compare.designs,
                   "MLIR files; DESIGN= keeps a kernel's option to one of them")
      ->type_name("FILE")
      ->required();
  addWord(*command, "--format", compare.printsJson,
          {{"text", false}, {"json", true}}, "How to print the table");
  addKernels(*command, compare.kernels);
  addChoice(*command, compare.choice);
  for (const char *name : {"--insts", "--profile", "--what-if", "--calibrate"})
    command->remove_option(command->get_option(name));
  return command;
}

CLI::App *addExplain(CLI::App &app, ExplainCommand &explain) {
  CLI::App *command = app.add_subcommand(
      "explain", "Give a rule's cause, an example and its cure");
  command
      ->add_option("rule", explain.name,
                   "A rule; or a class whose rules to list, all by default")
      ->type_name("NAME");
  addWord(*command, "--example", explain.example,
          {{"faulty", ExplainCommand::Example::Faulty},
           {"cured", ExplainCommand::Example::Fixed}},
          "Print only the example, as a file to check");
  command->add_flag("--reference", explain.reference,
                    "Print the rules' pages as Markdown: all, or those of "
                    "NAME, which is array or visa");
  return command;
}

void addExamples(CLI::App &command) {
  for (const HelpExample &example : helpExamples)
    if (example.command == command.get_name())
      command.footer(cat("Example:\n  ", example.line));
  for (CLI::App *inner : command.get_subcommands({}))
    addExamples(*inner);
}

int runCommand(int argc, char **argv) {
  llvm::ArrayRef<const char *> words(argv, argc);
  llvm::StringRef name = argc > 1 ? argv[1] : "";
  if (name == "opt")
    return static_cast<int>(runOptCommand(words.drop_front(2)));
  if (name == "lsp")
    return static_cast<int>(runLspCommand(words.drop_front(2)));
  if (name == bytecodeCommand)
    return serveBytecode();

  CLI::App app(
      "Checks and runs designs for AMD's AI Engine arrays, with no hardware.",
      "tileproof");
  app.set_version_flag("--version",
                       cat("tileproof " TILEPROOF_VERSION
                           "\nMLIR " LLVM_VERSION_STRING
                           "; knows the rules of mlir-aie from ",
                           oldestCompiler, " to ", newestCompiler));
  app.require_subcommand(0, 1);

  ExitStatus status = ExitStatus::Ok;
  CheckCommand check;
  addCheck(app, check)->callback([&] { status = check.run(); });
  RunCommand run;
  addRun(app, run)->callback([&] {
    run.takeFolder();
    status = run.run();
  });
  PythonCommand python;
  CLI::App *ofPython =
      addPython(app, python)->callback([&] { status = python.run(); });
  if (name == "python")
    words = words.take_front(python.takeArguments(*ofPython, words));
  HostCommand host;
  std::optional<int> programStatus;
  addHost(app, host)->callback([&] { programStatus = host.run(); });
  // All that follows -- is the XRT program's.
  const auto *own =
      name == "xrt" ? llvm::find(words, llvm::StringRef("--")) : words.end();
  addXrt(app, {std::min(own + 1, words.end()), words.end()}, programStatus);
  CompareCommand compare;
  addCompare(app, compare)->callback([&] { status = compare.run(); });
  addTrace(app, status);
  app.add_subcommand("opt", "Upgrade a design, or run passes on it");
  app.add_subcommand("lsp", "Show findings in an editor");
  ExplainCommand explain;
  addExplain(app, explain)->callback([&] { status = explain.run(); });

  addExamples(app);

  try {
    std::vector<std::string> rest(words.begin() + 1, own);
    if (name == "run")
      rest = takeLaterCalls(std::move(rest), run);
    app.parse(std::vector(rest.rbegin(), rest.rend()));
  } catch (const CLI::Success &request) {
    std::ostringstream text;
    app.exit(request, text);
    llvm::outs() << text.str();
    return 0;
  } catch (const CLI::ParseError &error) {
    status = complain(llvm::Twine(error.what()) +
                      "\nRun with --help to see the options.");
    return static_cast<int>(status);
  }
  if (app.get_subcommands().empty()) {
    llvm::errs() << app.help();
    status = ExitStatus::Usage;
  }
  return programStatus.value_or(static_cast<int>(status));
}

} // namespace

int main(int argc, char **argv) {
  prepareProcess();
  llvm::errs().enable_colors(llvm::errs().has_colors() &&
                             !std::getenv("NO_COLOR"));
  try {
    return finishProcess(runCommand(argc, argv));
  } catch (const UsageError &error) {
    return finishProcess(static_cast<int>(complain(error.what())));
  }
}
