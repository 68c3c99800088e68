#include "SharedOptions.h"

#include "Diagnostics/RulePolicy.h"
#include "Target/Compiler.h"

namespace tileproof {
namespace {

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
  HelpSection section(command, performanceHeading);
  ProfileRequest &request = choice.profile;
  command.add_flag(
      "--profile", choice.asksForProfile,
      "Predict the design's run time on the NPU, and show its bottleneck");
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
          "--kernel-cycles", take,
          "Assume that each call of the kernel function NAME takes N cycles")
      ->type_name("NAME=N")
      ->allow_extra_args(false);
  command
      .add_option("--calibrate", request.capture,
                  "Profile, with the kernels' durations taken from a trace "
                  "that was captured on the NPU")
      ->type_name("CAPTURE");
  command.add_flag("--what-if", request.triesDepths,
                   "Profile, and find the smallest depth at which each fifo "
                   "allows full speed");
}

const char *helpOfDispatches(const std::string &command) {
  if (command == "check")
    return "How many times the host calls the design. Without this option, "
           "repeated calls are checked too, but a fault after the first call "
           "is at most a warning";
  if (command == "python" || command == "xrt")
    return "How many calls of the design to check for faults, before the "
           "program makes its own";
  return "How many times to call the design (default: 1)";
}

} // namespace

void addSequenceChoice(CLI::App &command, Choice &choice,
                       const std::string &usual) {
  HelpSection section(command, "Device, sequence and compiler");
  command
      .add_option("--device", choice.device,
                  cat("The symbol name of the aie.device to use, if the design "
                      "has several (default: ",
                      command.get_name() == "check" ? "all" : "main", ")"))
      ->type_name("NAME");
  command
      .add_option("--sequence", choice.sequence,
                  "The name of the runtime sequence to use, if the device has "
                  "several (default: " +
                      usual + ")")
      ->type_name("NAME");
  auto takeCompiler = [&choice](const std::string &text) {
    choice.compiler = text;
    if (!parseCompilerVersion(text))
      throw CLI::ValidationError("--compiler", explainBadCompilerVersion(text));
  };
  command
      .add_option_function<std::string>("--compiler", takeCompiler,
                                        "Apply the rules of mlir-aie as of the "
                                        "given month. Without it, what only "
                                        "some versions refuse is a warning")
      ->type_name("YYYY-MM");
  addWord<std::string>(
      command, "--alloc-scheme", choice.allocationScheme,
      {{"bank-aware", "bank-aware"}, {"basic-sequential", "basic-sequential"}},
      "How buffers get their addresses, as with aiecc (default: bank-aware)");
  command.add_flag(
      "--generate-ctrl-pkt-overlay", choice.controlOverlay,
      "Route control packets to every tile, as aiecc does with this flag");
  command.add_flag(
      "--packet-sw-objFifos", choice.packetFifos,
      "Use packet flows for objectFIFOs, as aiecc does with this flag");
  command.add_flag("--dynamic-objFifos", choice.dynamicFifos,
                   "Lower objectFIFOs without unrolling loops, as aiecc does "
                   "with this flag");
}

void addReport(CLI::App &command, std::string &page) {
  command
      .add_option("--report", page,
                  "Also save the results as an HTML page, with a picture of "
                  "the array and a timeline")
      ->type_name("OUT.html");
}

void addChoice(CLI::App &command, Choice &choice) {
  addProfile(command, choice);
  HelpSection findings(command, "Findings");
  auto severities = std::make_shared<SeverityMap>();
  addOverride(command, choice.ignored, severities, SeverityOverride::Ignore,
              "Do not report these rules. A name is a rule or a class that "
              "'tileproof explain' lists, or 'all'");
  addOverride(command, choice.errors, severities, SeverityOverride::Error,
              "Treat the warnings of these rules as errors. The names are as "
              "for --ignore");
  addSequenceChoice(command, choice,
                    command.get_name() == "check" ? "all" : "the first");
  HelpSection simulation(command, simulationHeading);
  addNumbered(
      command, "--scalar", choice.scalars, "N=VALUE",
      "Set the integer argument N of the runtime sequence, counted from 0");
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
          "Set a scratchpad parameter, as the host program would")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command
      .add_option("--insts", choice.instructions,
                  "Run these compiled instructions (an insts.bin) in place of "
                  "the runtime sequence")
      ->type_name("FILE");
  command
      .add_option("--dispatches", choice.dispatches,
                  helpOfDispatches(command.get_name()))
      ->type_name("N")
      ->check(numberBetween(1U, 1'000'000U));
  command
      .add_option("--budget", choice.budget,
                  "Give up, with the verdict undecided, after N million steps "
                  "of simulation (default: 100)")
      ->type_name("N")
      ->check(numberBetween(1U, 1'000'000'000U));
  command.add_flag("--every-step", choice.takesEveryStep,
                   "Check every iteration of long loops, even those that only "
                   "repeat earlier ones. This is slower");
}

void addKernels(CLI::App &command, KernelRequest &kernels) {
  HelpSection section(command, "Kernels");
  command
      .add_option("--kernel", kernels.sources,
                  "A C or C++ source of the kernels that the cores call. With "
                  "OBJECT=, as in mm.o=mm.cc, it is only for the cores that "
                  "link with that object file")
      ->type_name("[OBJECT=]FILE")
      ->allow_extra_args(false);
  command
      .add_option("--kernel-flag", kernels.flags,
                  "Pass a flag, such as -DN=64, to the compiler of the "
                  "kernels, or of one object file")
      ->type_name("[OBJECT=]FLAG")
      ->allow_extra_args(false);
  command
      .add_option("--kernel-path", kernels.folders,
                  "Also search this folder for kernels. The source of "
                  "link_with = \"mm.o\" is taken to be mm.cc")
      ->type_name("FOLDER")
      ->allow_extra_args(false);
  command.add_flag("--checked,!--unchecked", kernels.checked,
                   "Whether to check the kernels for out-of-bounds, misaligned "
                   "and uninitialised accesses (default: checked)");
}

} // namespace tileproof
