#include "RunCommand.h"

#include "Diagnostics/Render/TextReport.h"
#include "Driver/Answers.h"
#include "Driver/ArgumentFiles.h"
#include "Driver/LoadedDesign.h"
#include "FilePlan.h"
#include "Host/StatusReport.h"
#include "Input.h"
#include "Interruption.h"
#include "Process.h"
#include "Progress.h"
#include "Support/Wording.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/WithColor.h"

namespace tileproof {
namespace {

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

LoadOptions loadOptionsOf(const RunCommand &command,
                          std::function<void(double)> onProgress) {
  return {.kernels = command.kernels,
          .schedule = command.schedule,
          .prefill = static_cast<uint8_t>(command.prefill),
          .mostDispatches = command.choice.dispatches.value_or(1),
          .isTimed = command.choice.printsProfile() || command.printsStatus ||
                     !command.page.empty() || !command.trace.empty(),
          .onLog = [](std::string_view lines) { llvm::errs() << lines; },
          .onProgress = std::move(onProgress)};
}

void printWhereCoresAre(LoadedDesign &loaded) {
  std::string file = printable(loaded.pipeline->source->name());
  llvm::errs() << "tileproof: interrupted\n";
  for (const Note &note : loaded.cores().locate(
           llvm::cantFail(loaded.array()).cores, /*onlyInLoops=*/false))
    llvm::errs() << cat(file, ":", note.at.start().line, ":",
                        note.at.start().column,
                        ": note: ", printable(note.message), "\n");
}

Output traceOutput(const std::string &path, Device::Capture capture) {
  for (const std::string &warning : capture.warnings)
    llvm::WithColor::warning(llvm::errs(), "--trace",
                             !llvm::errs().colors_enabled())
        << printable(warning) << '\n';
  return {
      path, [path, words = std::move(capture.words)](llvm::raw_ostream &out) {
        if (isNpyName(path))
          return arrayOutput(
                     path,
                     {ElementKind::Unsigned, sizeof(uint32_t), {words.size()}},
                     std::as_bytes(std::span(words)))
              .write(out);
        for (uint32_t word : words)
          out << llvm::format_hex_no_prefix(word, 8) << '\n';
      }};
}

} // namespace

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
    printWhereCoresAre(*running);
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
      files.push_back(traceOutput(trace, device.capture()));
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
