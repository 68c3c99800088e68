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

} // namespace

void addSequenceChoice(CLI::App &command, Choice &choice,
                       const std::string &usual) {
  command
      .add_option("--device", choice.device,
                  "The design's device; main by default")
      ->type_name("NAME");
  command
      .add_option("--sequence", choice.sequence,
                  "Its runtime sequence; " + usual + " by default")
      ->type_name("NAME");
  auto takeCompiler = [&choice](const std::string &text) {
    choice.compiler = text;
    if (!parseCompilerVersion(text))
      throw CLI::ValidationError("--compiler", explainBadCompilerVersion(text));
  };
  command
      .add_option_function<std::string>(
          "--compiler", takeCompiler,
          "The mlir-aie whose rules apply; any known one by default")
      ->type_name("YYYY-MM");
  addWord<std::string>(
      command, "--alloc-scheme", choice.allocationScheme,
      {{"bank-aware", "bank-aware"}, {"basic-sequential", "basic-sequential"}},
      "As for aiecc: how buffers get their addresses");
  command.add_flag("--generate-ctrl-pkt-overlay", choice.controlOverlay,
                   "As for aiecc: route control packets to every tile");
  command.add_flag("--packet-sw-objFifos", choice.packetFifos,
                   "As for aiecc: send all fifos as packets");
  command.add_flag("--dynamic-objFifos", choice.dynamicFifos,
                   "As for aiecc: do not unroll for fifos");
}

void addReport(CLI::App &command, std::string &page) {
  command.add_option("--report", page, "Also write the results as one page")
      ->type_name("OUT.html");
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

} // namespace tileproof
