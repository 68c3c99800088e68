#include "Driver/Profile/Profiler.h"

#include "Analysis/Timing/Calibration.h"
#include "Driver/Choosing.h"
#include "Elaborate/Trace/DesignTrace.h"
#include "Support/Wording.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

std::string explainMissingProfile(bool passesCheck) {
  return cat(
      "There is no prediction, as the design was not followed to its end",
      passesCheck ? " within a fifth of the budget; --budget raises it." : ".");
}

llvm::Expected<Profiler> Profiler::create(const Design &design,
                                          const SessionOptions &choice,
                                          ElaborationOptions elaboration,
                                          Scenario scenario) {
  std::set<std::string> called;
  for (const CoreCode *core : design.allCores())
    for (auto call : core->body->getOps<mlir::func::CallOp>())
      called.insert(call.getCallee().str());
  for (const auto &[kernel, cycles] : choice.profile.kernelCycles)
    if (!called.contains(kernel))
      return llvm::createStringError(
          cat("--kernel-cycles: no core calls @", kernel,
              called.empty() ? "" : ", only ",
              listed(llvm::map_to_vector(called, [](const std::string &name) {
                return "@" + name;
              }))));

  Profiler profiler(design, choice);
  profiler.elaboration = std::move(elaboration);
  profiler.options = {checkOptions(choice), std::move(scenario),
                      choice.profile.kernelCycles};
  if (!choice.profile.capture.empty())
    if (llvm::Error error = profiler.calibrate())
      return error;
  return profiler;
}

llvm::Error Profiler::calibrate() {
  const std::string &path = choice.profile.capture;
  llvm::Expected<trace::CaptureFile> file = trace::CaptureFile::read(path);
  if (!file)
    return file.takeError();
  FindingList ignored;
  llvm::Expected<trace::Capture> opened = trace::Capture::open(
      std::move(*file),
      {trace::readDesignTrace(design.device, elaboration, ignored).setup});
  if (!opened)
    return llvm::createFileError(path, opened.takeError());
  capture = std::make_shared<trace::Capture>(std::move(*opened));
  if (std::optional<Profile> order = tileproof::predict(design, options))
    measured = tileproof::calibrate(*order, *capture);
  if (measured.empty())
    return llvm::createStringError(cat(
        "--calibrate: '", path,
        "' shows no whole call of a kernel of this design; trace "
        "INSTR_EVENT_0 and INSTR_EVENT_1, and call event0() and event1() in "
        "the kernel"));
  // What the user gives comes first.
  options.kernelCycles.insert(measured.begin(), measured.end());
  return llvm::Error::success();
}

std::optional<Profiled> Profiler::predict() const {
  if (!canBeTimed(design, options))
    return std::nullopt;
  std::optional<Profile> profile = tileproof::predict(design, options);
  return profile ? std::optional(complete(std::move(*profile))) : std::nullopt;
}

Profiled Profiler::complete(Profile profile) const {
  Figures figures = figuresOf(profile);
  figures.kernelCycles = options.kernelCycles;
  if (capture)
    figures.comparisons = compare(profile, *capture, measured);
  if (choice.profile.triesDepths)
    figures.depths = adviseDepths(design, elaboration, options);
  return {std::move(profile), std::move(figures), capture};
}

} // namespace tileproof
