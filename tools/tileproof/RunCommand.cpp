#include "RunCommand.h"

#include "Diagnostics/Render/TextReport.h"
#include "Driver/Answers.h"
#include "Driver/ArgumentFiles.h"
#include "Driver/LoadedDesign.h"
#include "Driver/SavedCall.h"
#include "FilePlan.h"
#include "Host/StatusReport.h"
#include "Input.h"
#include "Interruption.h"
#include "Process.h"
#include "Progress.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

FilePlan filesOf(const RunCommand &command) {
  FilePlan plan;
  plan.reads(command.design);
  plan.reads(command.choice);
  for (const auto &[number, path] : command.inputs)
    plan.reads(path, Contents::Argument);
  for (const auto &[number, path] : command.savedInputs)
    plan.reads(path);
  for (const auto &[number, path] : command.outputs)
    plan.writes(cat("--out=", number), path, Contents::Argument);
  plan.writes("--trace", command.trace);
  plan.writes("--report", command.page, Contents::Page);
  return plan;
}

LoadOptions loadOptionsOf(const RunCommand &command,
                          std::function<void(double)> onProgress) {
  LoadOptions options = command.saved().load;
  options.mostDispatches = command.choice.dispatches.value_or(1);
  options.onLog = [](std::string_view lines) { llvm::errs() << lines; };
  options.onProgress = std::move(onProgress);
  return options;
}

} // namespace

void RunCommand::takeFolder() {
  savedInputs = orThrow(takeSavedCall(design, choice, load));
  for (const auto &[number, path] : inputs)
    savedInputs.erase(number);
}

ExitStatus RunCommand::run() const {
  FilePlan plan = filesOf(*this);
  orThrow(plan.check());
  llvm::raw_ostream &text =
      plan.usesStandardOutput() ? llvm::errs() : llvm::outs();
  useThreads(threads);
  std::optional<Progress> progress;
  std::optional<Interruption> interruption;
  LoadedDesign *running = nullptr;
  auto onProgress = [&](double share) {
    if (!Interruption::isPending())
      return progress->update(share);
    progress.reset();
    llvm::errs() << "tileproof: interrupted\n" << running->whereCoresAre();
    interruption.reset();
  };
  Device device =
      openInput(design, choice).load(loadOptionsOf(*this, onProgress));
  running = &device.internal();
  // Only the compiler knows all the files that a kernel is made of.
  for (const std::string &file : device.kernelFiles())
    plan.reads(file);
  orThrow(plan.check());

  std::string status;
  if (printsStatus)
    device.internal().inspect([&](Array &array, const TimingModel &times) {
      llvm::raw_string_ostream out(status);
      printStatus(out, array, times);
    });
  std::vector<ArrayFile> arrays;
  if (device.state() == Device::State::Ready) {
    arrays =
        orThrow(bindFiles(device.internal(), inputs, outputs, llvm::errs()));
    // They had these sizes in the call, which may have been its fault.
    for (const auto &[number, path] : savedInputs) {
      std::span<std::byte> bytes =
          arrays.emplace_back(orThrow(ArrayFile::read(path))).bytes();
      device.bind(number, bytes.data(), bytes.size());
    }
    PrintsToStandardError kernelPrints;
    progress.emplace();
    interruption.emplace();
    device.dispatch(choice.dispatches.value_or(1));
    progress.reset();
    interruption.reset();
  }
  text << status;

  Report report = device.report();
  const FindingList &findings = report.internal().findings;
  std::vector<Output> files;
  if (device.state() == Device::State::Ready &&
      findings.verdict() == Verdict::Ok) {
    files = argumentOutputs(device.internal(), outputs);
    if (!trace.empty())
      files.push_back(captureOutput(trace, device.capture(), llvm::errs()));
    if (choice.printsProfile())
      text << device.profile().text;
  }
  printFindings(report);
  bool lacksKernels = device.state() == Device::State::LacksKernels;
  if (!page.empty() && !lacksKernels)
    files.push_back(textOutput(page, device.page()));
  orThrow(writeOutputs(files));
  if (findings.verdict() != Verdict::Ok && !findings.silenced().empty())
    llvm::errs() << printable(report.file()) << ": "
                 << describeVerdict(findings) << '\n';
  if (lacksKernels)
    return ExitStatus::Usage;
  // A silenced finding may have kept the design from running.
  if (device.state() != Device::State::Ready)
    return worse(ExitStatus::Undecided, statusOf(findings.verdict()));
  return statusOf(findings.verdict());
}

} // namespace tileproof
