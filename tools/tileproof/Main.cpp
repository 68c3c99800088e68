// The command line. It only fills in a command's struct, and runs that.

#include "CheckCommand.h"
#include "CompareCommand.h"
#include "Dialect/Reader/Bytecode.h"
#include "ExplainCommand.h"
#include "Help.h"
#include "HostCommand.h"
#include "PassThrough.h"
#include "Process.h"
#include "PythonCommand.h"
#include "RunOptions.h"
#include "SharedOptions.h"
#include "Support/Wording.h"
#include "Target/NewestCompiler.h"
#include "TraceCommand.h"
#include "UsageErrors.h"
#include "XrtCommand.h"
#include "tileproof/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/raw_ostream.h"

#include <CLI/CLI.hpp>

using namespace tileproof;

namespace {

CLI::App *addCheck(CLI::App &app, CheckCommand &check) {
  CLI::App *command = app.add_subcommand(
      "check", "Find what would hang a design or corrupt its data");
  command
      ->add_option(
          "files", check.files,
          "An MLIR file, a build folder (aiecc's .prj folder, or an entry of "
          "IRON's cache) or a vISA file; - reads standard input")
      ->type_name("FILE")
      ->required();
  addWord(*command, "--format", check.format,
          {{"text", CheckCommand::Format::Text},
           {"json", CheckCommand::Format::Json},
           {"sarif", CheckCommand::Format::Sarif}},
          "The format of the findings (default: text)");
  addWord(*command, "--stop-after", check.choice.stopAfter,
          {{"verify", Choice::Stage::Verify}, {"fit", Choice::Stage::Fit}},
          "Do not look for hangs or races. 'verify' checks only that each op "
          "is valid; 'fit' also checks that the design fits the device");
  command
      ->add_option("--platform", check.choice.platform,
                   "The Intel GPU that a vISA file is for, such as PVC "
                   "(default: the one in the file's //Platform: comment)")
      ->type_name("NAME");
  command
      ->add_option("--rules", check.scripts,
                   "Also check your own rules, written as a script in MLIR's "
                   "transform dialect")
      ->type_name("SCRIPT")
      ->allow_extra_args(false);
  command
      ->add_option("--cure-time", check.fixSeconds,
                   "How long to search for fixes in each file; 0 turns the "
                   "search off (default: 2)")
      ->type_name("SECONDS")
      ->check(numberBetween(0.0, 1e6));
  command->add_option("--most-findings", check.mostFindings)->group("");
  addReport(*command, check.page);
  addLayouts(*command, check.layouts);
  addChoice(*command, check.choice);
  check.version = TILEPROOF_VERSION;
  return command;
}

CLI::App *addHost(CLI::App &app, HostCommand &host) {
  CLI::App *command = app.add_subcommand(
      "host", "Run a test_library program on the simulated array");
  command
      ->add_option(
          "design", host.design,
          "The design's MLIR file or build folder; - reads standard input")
      ->type_name("DESIGN")
      ->required();
  command
      ->add_option("program", host.request.program,
                   "The test program's C++ source, or its executable")
      ->type_name("PROGRAM");
  command
      ->add_option("arguments", host.request.arguments,
                   "An argument for the program")
      ->type_name("ARGUMENT");
  command
      ->add_option(
          "--host-flag", host.request.flags,
          "Pass a flag, or another source file, to the compiler of the program")
      ->type_name("FLAG")
      ->allow_extra_args(false);
  command
      ->add_option("--emit", host.emitted,
                   "Save the aie_inc.cpp that is generated for the design. "
                   "PROGRAM may then be left out")
      ->type_name("FILE");
  command->add_flag("--explain-timeouts", host.request.explainsTimeouts,
                    "Show what each core and channel waits for, each time the "
                    "program times out on a lock");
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
      "compare", "Rank several designs by their predicted run time");
  command
      ->add_option("designs", compare.designs,
                   "A design's MLIR file or build folder")
      ->type_name("DESIGN")
      ->required();
  addWord(*command, "--format", compare.printsJson,
          {{"text", false}, {"json", true}},
          "The format of the table (default: text)");
  addKernels(*command, compare.kernels);
  addChoice(*command, compare.choice);
  for (const char *name : {"--insts", "--profile", "--what-if", "--calibrate"})
    command->remove_option(command->get_option(name));
  return command;
}

CLI::App *addExplain(CLI::App &app, ExplainCommand &explain) {
  CLI::App *command = app.add_subcommand(
      "explain",
      "Explain a rule: what is wrong, an example, and how to fix it");
  command
      ->add_option("rule", explain.name,
                   "The rule to explain, or a class of rules to list, such as "
                   "deadlock or race")
      ->type_name("RULE");
  addWord(*command, "--example", explain.example,
          {{"faulty", ExplainCommand::Example::Faulty},
           {"cured", ExplainCommand::Example::Fixed}},
          "Print only the rule's example, before or after its fix, so that you "
          "can check it");
  command->add_flag("--reference", explain.reference,
                    "Print the pages of all rules as Markdown. With 'array' or "
                    "'visa' as RULE, print only those");
  return command;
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
  app.add_subcommand(
      "opt",
      "Convert a design to another mlir-aie's syntax, or run passes on it");
  app.add_subcommand("lsp", "Show findings in an editor, as a language server");
  ExplainCommand explain;
  addExplain(app, explain)->callback([&] { status = explain.run(); });

  useOwnHelp(app);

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
    status = complain(explainUsageError(app, error, words.back()));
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
