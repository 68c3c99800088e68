#include "RunCommand.h"

#include "Analysis/Hangs/Instructions.h"
#include "Analysis/Timing/ProfileReport.h"
#include "Analysis/Timing/Recording.h"
#include "Diagnostics/Render/TextReport.h"
#include "Driver/Choosing.h"
#include "Driver/Html/ReportPage.h"
#include "Driver/Pipeline.h"
#include "Driver/Profile/Profiler.h"
#include "Elaborate/Design.h"
#include "Exec/Abstract/AbstractBackend.h"
#include "Exec/Abstract/CheckDesign.h"
#include "Exec/Abstract/DesignWorkload.h"
#include "Exec/Native/Run.h"
#include "FilePlan.h"
#include "Host/StatusReport.h"
#include "Input.h"
#include "Process.h"
#include "Progress.h"
#include "Support/Files/OutputFiles.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;

namespace tileproof {
namespace {

/// What a run that ends well leaves.
struct Results {
  std::optional<Profiled> profiled;
  Arguments arguments;
  std::vector<Output> files;
};

FilePlan filesOf(const RunCommand &command) {
  FilePlan plan;
  plan.reads(command.design);
  plan.reads(command.choice);
  for (const auto &[number, path] : command.inputs)
    plan.reads(path, Contents::Argument);
  for (const auto &[number, path] : command.outputs)
    plan.writes(cat("--out=", number), path, Contents::Argument);
  plan.writes("--trace", command.trace);
  plan.writes("--report", command.page, Contents::Page);
  return plan;
}

/// Only the compiler knows all the files that a kernel is made of.
llvm::Error checkFiles(const RunCommand &command, const Kernels &kernels) {
  FilePlan plan = filesOf(command);
  for (const std::unique_ptr<Kernel> &kernel : kernels.all)
    for (const std::string &input : kernel->inputs)
      plan.reads(input);
  return plan.check();
}

/// Where the status and the profile go.
llvm::raw_ostream &textStream(const RunCommand &command) {
  return filesOf(command).usesStandardOutput() ? llvm::errs() : llvm::outs();
}

/// A fault that needs no data is explained before anything is compiled. What
/// `check` cannot decide, the run will.
Scenario checkFirst(const RunCommand &command, const Design &design,
                    FindingList &report) {
  CheckOptions options = checkOptions(command.choice);
  options.dispatches = options.dispatches.value_or(1);
  options.dispatchesAtAll = command.schedule == 0;
  FindingList checked;
  Scenario scenario = checkDesign(design, options, checked);
  scenario.schedule.seed =
      command.schedule != 0 ? command.schedule : scenario.schedule.seed;
  for (const Finding &finding : checked.findings())
    if (classOf(finding.rule) != RuleClass::Undecided ||
        !design.unsupported.findings().empty())
      report.add(finding);
  return scenario;
}

/// The run has the last word on what both have found, and on the arguments'
/// sizes.
void addChecked(const FindingList &checked, bool hasRun, FindingList &report) {
  std::set<std::pair<Rule, Position>> found;
  for (const Finding &finding : report.findings())
    found.emplace(finding.rule, finding.at);
  for (const Finding &finding : checked.findings())
    if (!found.contains({finding.rule, finding.at}) &&
        !(hasRun && finding.rule == Rule::DmaOutOfBounds))
      report.add(finding);
}

/// For a design that `checkFirst` has stopped, which needs no kernels and no
/// data.
void printCheckedStatus(const RunCommand &command, const Design &design,
                        const RunOptions &options) {
  std::deque<Scripted> scripted = scriptAll(design);
  AbstractBackend backend(scripted);
  DesignWorkload workload(design);
  TimingModel timingModel(workload, command.choice.profile.kernelCycles);
  Machine machine(backend, options.scenario, {&timingModel});
  machine.array().idleStepLimit = options.idleSteps;
  for (uint32_t done = 0; done < options.dispatches; ++done) {
    machine.array().stepLimit =
        machine.array().fabric.steps + checkOptions(command.choice).steps();
    if (machine.dispatch(design.sequence) != Array::Outcome::Finished)
      break;
  }
  printStatus(textStream(command), machine.array(), timingModel);
}

ElaborationOptions optionsOfRun(const Choice &choice) {
  ElaborationOptions options = elaborationOptions(choice);
  options.parametersAreZero = true;
  return options;
}

Output traceOutput(const std::string &path, const Profile &profile) {
  Recording recording = record(profile);
  for (const std::string &warning : recording.warnings)
    llvm::WithColor::warning(llvm::errs(), "--trace",
                             !llvm::errs().colors_enabled())
        << printable(warning) << '\n';
  return {path, [words = std::move(recording.words)](llvm::raw_ostream &out) {
            for (uint32_t word : words)
              out << llvm::format_hex_no_prefix(word, 8) << '\n';
          }};
}

llvm::Expected<ExitStatus> runDevice(const RunCommand &command,
                                     const Design &design, Pipeline &pipeline,
                                     FindingList &report, Results &results) {
  if (!design.sequenceOp && design.unsupported.findings().empty())
    return llvm::createStringError("the design has no runtime sequence to run");
  FindingList checked;
  RunOptions options = {command.choice.dispatches.value_or(1),
                        checkFirst(command, design, checked),
                        checkOptions(command.choice).idleSteps()};
  llvm::scope_exit withoutRun([&] { addChecked(checked, false, report); });
  FindingList sofar = report;
  addChecked(checked, false, sofar);
  if (Verdict verdict = pipeline.verdictOf(sofar); verdict != Verdict::Ok) {
    if (command.printsStatus && design.unsupported.findings().empty())
      printCheckedStatus(command, design, options);
    return statusOf(verdict);
  }

  if (llvm::Error error = readArguments(design, command.inputs, llvm::errs())
                              .moveInto(results.arguments))
    return error;
  if (llvm::Error error =
          checkArgumentOutputs(design.sequenceOp, command.outputs))
    return error;
  llvm::Expected<Kernels> kernels =
      buildKernels(design, command.design, command.kernels, llvm::errs());
  if (!kernels)
    return kernels.takeError();
  if (llvm::Error error = checkFiles(command, *kernels))
    return error;
  if (!matchKernels(design, *kernels, report))
    return ExitStatus::Usage;

  auto profiler = Profiler::create(
      design, command.choice, optionsOfRun(command.choice), options.scenario);
  if (!profiler)
    return profiler.takeError();
  DesignWorkload workload(design);
  TimingModel timingModel(workload, profiler->kernelCycles());
  bool profiles = command.choice.printsProfile() || !command.page.empty();
  if (profiles || !command.trace.empty() || command.printsStatus)
    options.observers.push_back(&timingModel);
  std::string status;
  if (command.printsStatus)
    options.onEnd = [&](Array &array) {
      llvm::raw_string_ostream out(status);
      printStatus(out, array, timingModel);
    };

  options.onEvent = [&](const std::string &kernel, unsigned event) {
    timingModel.profile.raisers[event].insert(kernel);
  };

  options.prefill = command.prefill;
  for (uint32_t number : llvm::make_first_range(command.inputs))
    options.buffers.given[number] = results.arguments[number].size();
  for (uint32_t number : llvm::make_first_range(command.outputs))
    options.buffers.saved.insert(number);

  Progress progress;
  options.onProgress = [&](double share) { progress.update(share); };
  if (PrintsToStandardError kernelPrints;
      llvm::Error error =
          runDesign(design, *kernels, results.arguments, options, report))
    return error;
  textStream(command) << status;
  withoutRun.release();
  addChecked(checked, true, report);
  if (Verdict verdict = pipeline.verdictOf(report); verdict != Verdict::Ok)
    return statusOf(verdict);
  results.files =
      argumentOutputs(design.sequenceOp, results.arguments, command.outputs);
  if (!command.trace.empty())
    results.files.push_back(traceOutput(command.trace, timingModel.profile));
  if (profiles)
    results.profiled = profiler->complete(std::move(timingModel.profile));
  if (command.choice.printsProfile())
    printProfile(textStream(command), results.profiled->profile,
                 results.profiled->figures);
  return ExitStatus::Ok;
}

llvm::Expected<ExitStatus> runSource(const RunCommand &command,
                                     Pipeline &pipeline, FindingList &report,
                                     Results &results) {
  if (pipeline.isVisa())
    return llvm::createStringError("vISA can be checked, but not run");
  OwningOpRef<ModuleOp> module = pipeline.copyModule();
  if (!module)
    return statusOf(report.verdict());
  llvm::Expected<aie::DeviceOp> device = chooseDevice(*module, command.choice);
  if (!device)
    return device.takeError();
  std::optional<Design> design =
      elaborate(*device, optionsOfRun(command.choice), report);
  if (!design)
    return statusOf(report.verdict());
  if (llvm::Error error = pipeline.replaceSequence(*design))
    return error;
  llvm::Expected<ExitStatus> status =
      runDevice(command, *design, pipeline, report, results);
  nameInstructions(design->configuration, design->sequence, report);
  return status;
}

} // namespace

ExitStatus RunCommand::run() const {
  if (llvm::Error error = filesOf(*this).check())
    return complain(std::move(error));
  useThreads(threads);
  Session session = openInput(design, choice);
  Pipeline &pipeline = session.internal();
  const SourceText *source = pipeline.source.get();
  FindingList report = pipeline.findingsOfText();
  Results results;
  llvm::Expected<ExitStatus> status =
      runSource(*this, pipeline, report, results);
  pipeline.finish(report);
  printText(llvm::errs(), *source, report);
  if (!status)
    return complain(status.takeError());
  if (!page.empty() && *status != ExitStatus::Usage)
    results.files.push_back(textOutput(
        page, pageOfRun(pipeline, report,
                        results.profiled ? &*results.profiled : nullptr)));
  if (llvm::Error error = writeOutputs(results.files))
    return complain(std::move(error));
  if (*status != ExitStatus::Ok && !report.silenced().empty())
    llvm::errs() << printable(source->name()) << ": " << describeVerdict(report)
                 << '\n';
  return *status == ExitStatus::Usage ? *status : statusOf(report.verdict());
}

} // namespace tileproof
