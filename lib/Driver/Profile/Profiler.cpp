#include "Driver/Profile/Profiler.h"

#include "Analysis/Timing/Calibration.h"
#include "Driver/Choosing.h"
#include "Elaborate/Tiles/Addresses.h"
#include "Elaborate/Trace/DesignTrace.h"
#include "Exec/Abstract/WorkGuesses.h"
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

std::optional<Profiled> Profiler::predict(bool keepsTimeline) const {
  if (!canBeTimed(design, options))
    return std::nullopt;
  PredictionOptions limited = options;
  limited.timelineLimit = timelineLimit(keepsTimeline);
  std::optional<Profile> profile = tileproof::predict(design, limited);
  if (!profile)
    return std::nullopt;
  return complete(std::move(*profile), options.check.dispatches.value_or(1));
}

/// Where only some durations are unknown, advice stands if it is the same
/// whether those kernels take no time or as long as the longest known one.
void Profiler::addAdvice(const Profile &profile, Figures &figures) const {
  PredictionOptions trial = options;
  trial.timelineLimit = briefTimeline;
  for (const auto &[name, kernel] : figures.estimates)
    trial.kernelCycles.try_emplace(name, kernel.cost.cycles);
  figures.withholdsAdvice = !profile.untimedKernels.empty();
  if (figures.withholdsAdvice && trial.kernelCycles.empty())
    return;
  figures.depths = adviseDepths(design, elaboration, trial);
  if (!figures.withholdsAdvice)
    return;
  double longest =
      *llvm::max_element(llvm::make_second_range(trial.kernelCycles));
  for (const std::string &kernel : profile.untimedKernels)
    trial.kernelCycles[kernel] = longest;
  std::vector<DepthAdvice> slower = adviseDepths(design, elaboration, trial);
  figures.withholdsAdvice =
      std::erase_if(figures.depths, [&](const DepthAdvice &advice) {
        return llvm::none_of(slower, [&](const DepthAdvice &other) {
          return other.fifos == advice.fifos && other.least == advice.least;
        });
      }) > 0;
}

/// A design that loads others has each tile at its fullest.
static std::vector<TileMemory> memoryOf(const Design &design) {
  std::map<Coord, uint64_t> most;
  for (uint32_t number = 0; number <= design.others.size(); ++number) {
    const Design &part = design.numbered(number);
    std::map<Coord, uint64_t> used;
    for (const Buffer &buffer : part.configuration.buffers)
      used[buffer.tile] += buffer.bytes;
    for (const CoreCode &code : part.cores)
      if (auto core = llvm::dyn_cast<aie::CoreOp>(code.body->getParentOp()))
        used[code.tile] += stackBytes(core);
    for (auto [tile, bytes] : used)
      most[tile] = std::max(most[tile], bytes);
  }
  std::vector<TileMemory> memory;
  for (auto [tile, bytes] : most)
    if (uint64_t all = design.configuration.device->limits(tile).memoryBytes)
      memory.push_back({tile, bytes, all - std::min(all, bytes)});
  return memory;
}

/// Sentences, each after a space. Kernels that run are timed call by call.
static std::string describeGuesses(const Design &design, bool kernelsHaveRun) {
  auto describe = [&](const std::set<Coord> &tiles, const char *what) {
    if (tiles.empty())
      return std::string();
    return cat(" On core ", *tiles.begin(),
               tiles.size() > 1 ? cat(" and ", tiles.size() - 1, " more") : "",
               ", ", what,
               kernelsHaveRun ? ", but every call of a kernel counts." : ".");
  };
  WorkGuesses guesses = findWorkGuesses(design);
  return describe(guesses.loops,
                  "a loop without constant bounds is timed as one round") +
         describe(guesses.branches,
                  "a branch is timed without knowing which way it goes");
}

Profiled Profiler::complete(Profile profile, uint32_t dispatches,
                            KernelEstimates estimates) const {
  Figures figures = figuresOf(profile);
  figures.bottleneck += describeGuesses(design, !estimates.empty());
  figures.throughput = throughputOf(profile, estimates, dispatches);
  figures.memory = memoryOf(design);
  figures.kernelCycles = options.kernelCycles;
  figures.estimates = std::move(estimates);
  if (capture)
    figures.comparisons = compare(profile, *capture, measured);
  if (choice.profile.triesDepths)
    addAdvice(profile, figures);
  return {std::move(profile), std::move(figures), capture};
}

} // namespace tileproof
