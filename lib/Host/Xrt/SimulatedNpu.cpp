// The simulator's side of Npu.h, in the program's process.

#include "Driver/Answers.h"
#include "Driver/ArgumentFiles.h"
#include "Host/Xrt/CallSite.h"
#include "Host/Xrt/LaunchFolder.h"
#include "Host/Xrt/LoadedContext.h"
#include "Support/Files/InputFile.h"
#include "Support/Files/OutputFiles.h"
#include "Support/Wording.h"
#include "tileproof/Session.h"

#include "llvm/Support/Parallel.h"

#include <cstdio>

#include <unistd.h>

namespace tileproof::npu {
namespace {

/// A program expects XRT's exceptions, which are not ours.
template <typename Value>
Value orRefuse(llvm::Expected<Value> value) {
  if (!value)
    throw std::runtime_error(toString(value.takeError()));
  return std::move(*value);
}

class SimulatedNpu final : public Npu {
public:
  SimulatedNpu(const std::shared_ptr<Pipeline> &pipeline,
               const Handover &handover)
      : simulation{pipeline,
                   handover.options,
                   handover.folder,
                   orRefuse(KernelTable::create(*pipeline, handover.kernels)),
                   {pipeline, handover.results}} {
    simulation.options.load.onLog = [](std::string_view lines) {
      llvm::errs() << lines;
    };
    simulation.onDispatch = [this](const std::shared_ptr<Instance> &ran) {
      noteDispatch(ran);
    };
  }

  std::string name() const override {
    return isNpu1() ? "NPU Phoenix" : "NPU Strix";
  }

  std::shared_ptr<Memory> allocate(size_t bytes, void *own) override {
    return std::make_shared<CachedMemory>(simulation.reporter, bytes, own);
  }

  Xclbin readXclbin(std::string_view contents) override {
    std::scoped_lock lock(simulation.reporter.mutex);
    return orRefuse(simulation.kernels.readXclbin(contents));
  }

  void checkElf(std::string_view contents) override {
    if (!contents.empty() && !readStandIn(contents) &&
        !contents.starts_with("\177ELF"))
      throw std::runtime_error("this file is not an ELF");
  }

  Kernel findSequence(const std::string &name) override {
    std::scoped_lock lock(simulation.reporter.mutex);
    return orRefuse(simulation.kernels.findSequence(name));
  }

  std::unique_ptr<Context> openContext() override {
    constexpr unsigned mostOnNpu1 = 6;
    std::scoped_lock lock(simulation.reporter.mutex);
    if (isNpu1() && simulation.contexts.size() == mostOnNpu1)
      throw std::runtime_error(
          cat("an NPU1 has at most ", mostOnNpu1, " contexts at a time"));
    return std::make_unique<LoadedContext>(simulation);
  }

  void setCaller(std::string_view place) override {
    setInterpretedCallSite(place);
  }

private:
  bool isNpu1() const {
    return simulation.kernels.target().name.starts_with("npu1");
  }

  void noteDispatch(const std::shared_ptr<Instance> &ran) {
    const LoadOptions &options = simulation.options.load;
    if (options.isTimed)
      timed = ran;
    // Statics are destroyed in reverse order, so this comes after each that a
    // first dispatch has made.
    if ((options.isTimed || !options.expected.empty()) &&
        std::exchange(last, ran).lock() != ran)
      std::atexit(
          [] { static_cast<SimulatedNpu *>(tileproofOpenNpu())->finish(); });
  }

  void finish() {
    std::scoped_lock lock(simulation.reporter.mutex);
    if (getpid() != process)
      return;
    for (LoadedContext *context : simulation.contexts)
      context->endComparisons("the program ends");
    std::shared_ptr<Instance> ran = std::exchange(timed, nullptr);
    if (!ran)
      return;
    const SavedOptions &options = simulation.options;
    InLaunchFolder folder(simulation.folder);
    try {
      std::string text = ran->status;
      std::vector<Output> files;
      if (ran->device.state() == Device::State::Ready) {
        if (options.printsProfile)
          text += ran->device.profile().text;
        if (!options.trace.empty())
          files.push_back(captureOutput(options.trace, ran->device.capture(),
                                        llvm::errs()));
      }
      // Standard output is the program's.
      std::fflush(stdout);
      llvm::errs() << text;
      if (!options.page.empty())
        files.push_back(textOutput(options.page, ran->device.page()));
      orThrow(writeOutputs(files));
    } catch (const UsageError &error) {
      simulation.reporter.giveUp(error.what());
    }
  }

  Simulation simulation;
  std::weak_ptr<Instance> last;
  /// The profile and the like are of the device that ran last.
  std::shared_ptr<Instance> timed;
  const pid_t process = getpid();
};

Npu *openNpu() {
  const char *path = std::getenv(Handover::variable);
  Handover handover = orRefuse(Handover::fromJson(
      orRefuse(readText(path ? path : "", maxBinaryBytes))->getBuffer()));
  llvm::parallel::strategy =
      llvm::hardware_concurrency(handover.options.threads);
  llvm::errs().enable_colors(llvm::errs().has_colors() &&
                             !std::getenv("NO_COLOR"));
  Session session = Session::fromText(
      orRefuse(readInput(handover.design))->getMemBufferRef().getBuffer(),
      handover.designName, handover.options.session);
  return new SimulatedNpu(session.internal().shared_from_this(), handover);
}

} // namespace
} // namespace tileproof::npu

tileproof::npu::Npu *tileproofOpenNpu() {
  static tileproof::npu::Npu *const only = tileproof::npu::openNpu();
  return only;
}
