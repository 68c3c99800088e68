// The command line. It only fills in a command's struct, and runs that.

#include "CheckCommand.h"
#include "Diagnostics/RulePolicy.h"
#include "Dialect/Reader/Bytecode.h"
#include "ExplainCommand.h"
#include "HelpExamples.h"
#include "HostCommand.h"
#include "PassThrough.h"
#include "Process.h"
#include "RunCommand.h"
#include "SharedOptions.h"
#include "Support/Wording.h"
#include "TraceCommand.h"
#include "tileproof/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/raw_ostream.h"

#include <CLI/CLI.hpp>

using namespace tileproof;

namespace {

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
        throw CLI::ValidationError(
            name, cat("expected ", form, ", not '", text, "'"));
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

void addOverride(CLI::App &command, std::vector<std::string> &names,
                 const std::shared_ptr<SeverityMap> &severities,
                 SeverityOverride severityOverride, const std::string &help) {
  std::string name = "--" + std::string(nameOf(severityOverride));
  auto take = [&names, severities, severityOverride,
               name](const std::vector<std::string> &all) {
    names = all;
    if (llvm::Error error =
            severities->add(severityOverride, llvm::join(all, ",")))
      throw CLI::ValidationError(name, llvm::toString(std::move(error)));
  };
  command.add_option_function<std::vector<std::string>>(name, take, help)
      ->type_name("NAME,...")
      ->allow_extra_args(false);
}

void addProfile(CLI::App &command, Choice &choice) {
  ProfileRequest &request = choice.profile;
  command.add_flag("--profile", choice.asksForProfile,
                   "Predict where the time goes");
  auto take = [&request](const std::vector<std::string> &all) {
    for (const std::string &text : all) {
      auto [name, number] = llvm::StringRef(text).rsplit('=');
      name.consume_front("@");
      uint32_t cycles = 0;
      if (number.getAsInteger(10, cycles))
        throw CLI::ValidationError("--kernel-cycles",
                                   cat("expected NAME=N, not '", text, "'"));
      request.kernelCycles[name.str()] = cycles;
    }
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--kernel-cycles", take, "How long one call of a kernel takes")
      ->type_name("NAME=N")
      ->allow_extra_args(false);
  command
      .add_option("--calibrate", request.capture,
                  "Profile with the kernels' durations in a hardware trace")
      ->type_name("CAPTURE");
  command.add_flag("--what-if", request.triesDepths,
                   "Profile, and find each fifo's least depth for full speed");
}

void addChoice(CLI::App &command, Choice &choice) {
  addProfile(command, choice);
  auto severities = std::make_shared<SeverityMap>();
  addOverride(command, choice.ignored, severities, SeverityOverride::Ignore,
              "Silence these rules or classes, or all");
  addOverride(command, choice.errors, severities, SeverityOverride::Error,
              "Make the warnings of these rules or classes, or all, errors");
  addSequenceChoice(command, choice, "the first");
  addNumbered(command, "--scalar", choice.scalars, "N=VALUE",
              "The value of the sequence's integer argument N");
  command
      .add_option_function<std::vector<std::string>>(
          "--parameter",
          [&choice](const std::vector<std::string> &all) {
            for (const std::string &text : all) {
              auto [name, value] = llvm::StringRef(text).split('=');
              name.consume_front("@");
              choice.parameters[name.str()] = value;
            }
          },
          "The value of a scratchpad parameter")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command
      .add_option("--insts", choice.instructions,
                  "An instruction stream to follow instead of the sequence")
      ->type_name("FILE");
  command
      .add_option("--dispatches", choice.dispatches,
                  "How often the sequence runs")
      ->type_name("N")
      ->check(CLI::Range(1U, 1'000'000U).description(""));
  command
      .add_option("--budget", choice.budget,
                  "Millions of steps to spend before giving up; 100 by default")
      ->type_name("N")
      ->check(CLI::Range(1U, 1'000'000'000U).description(""));
  command.add_flag("--every-step", choice.takesEveryStep,
                   "Check without skipping the repeats of a steady state");
}

void addKernels(CLI::App &command, KernelRequest &kernels) {
  command
      .add_option("--kernel", kernels.sources,
                  "C or C++ source of the external functions")
      ->type_name("[OBJECT=]FILE")
      ->allow_extra_args(false);
  command
      .add_option("--kernel-flag", kernels.flags,
                  "A flag for the kernels' compiler")
      ->type_name("[OBJECT=]FLAG")
      ->allow_extra_args(false);
  command
      .add_option("--kernel-path", kernels.folders,
                  "Where else to look for the sources of link_with's objects")
      ->type_name("FOLDER")
      ->allow_extra_args(false);
  command.add_flag("--checked,!--unchecked", kernels.checked,
                   "Whether to look for faults in the kernels; on by default");
}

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
  addReport(*command, check.page);
  addChoice(*command, check.choice);
  check.version = TILEPROOF_VERSION;
  return command;
}

CLI::App *addRun(CLI::App &app, RunCommand &run) {
  CLI::App *command = app.add_subcommand("run", "Run a design on real data");
  command->add_option("design", run.design, "An MLIR file; - is standard input")
      ->type_name("FILE")
      ->required();
  addNumbered(*command, "--in", run.inputs, "N=FILE",
              "What argument N starts as: a .npy file, or raw bytes");
  addNumbered(*command, "--out", run.outputs, "N=FILE",
              "Where to save argument N afterwards");
  addKernels(*command, run.kernels);
  command
      ->add_option(
          "--threads", run.threads,
          "The most threads to run cores on; the computer's by default")
      ->type_name("N")
      ->check(CLI::Range(1U, 1024U).description(""));
  command
      ->add_option("--schedule", run.schedule,
                   "Let agents go in an order that this number picks by chance")
      ->type_name("N");
  command
      ->add_option("--prefill", run.prefill,
                   "What the tiles' buffers hold in each byte at the start")
      ->type_name("BYTE")
      ->check(CLI::Range(0U, 255U).description(""));
  command
      ->add_option("--trace", run.trace,
                   "Where to save the capture that the design would record")
      ->type_name("FILE");
  addReport(*command, run.page);
  command->add_flag("--status", run.printsStatus,
                    "Print each tile's state after the end or a hang");
  addChoice(*command, run.choice);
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
  addWord<std::string>(
      *command, "--alloc-scheme", host.choice.allocationScheme,
      {{"bank-aware", "bank-aware"}, {"basic-sequential", "basic-sequential"}},
      "How buffers get their addresses, as aiecc's option says");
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
                    "Print every rule's page, as Markdown");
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
  app.set_version_flag(
      "--version",
      "tileproof " TILEPROOF_VERSION "\nMLIR " LLVM_VERSION_STRING
      "; reads mlir-aie's spellings from November 2023 to autumn 2026");
  app.require_subcommand(0, 1);

  ExitStatus status = ExitStatus::Ok;
  CheckCommand check;
  addCheck(app, check)->callback([&] { status = check.run(); });
  RunCommand run;
  addRun(app, run)->callback([&] { status = run.run(); });
  HostCommand host;
  std::optional<int> programStatus;
  addHost(app, host)->callback([&] { programStatus = host.run(); });
  addTrace(app, status);
  app.add_subcommand("opt", "Upgrade a design, or run passes on it");
  app.add_subcommand("lsp", "Show findings in an editor");
  ExplainCommand explain;
  addExplain(app, explain)->callback([&] { status = explain.run(); });

  addExamples(app);

  try {
    app.parse(argc, argv);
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
