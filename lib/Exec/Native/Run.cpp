#include "Exec/Native/Run.h"

#include "Analysis/Hangs/Hang.h"
#include "Analysis/Hazards/Hazards.h"
#include "Analysis/Search/Causes.h"
#include "Exec/Abstract/DesignWorkload.h"
#include "Exec/Kernel/NativeCode.h"
#include "Exec/Native/Extraction.h"
#include "Exec/Native/Lowering.h"
#include "Exec/Native/NativeExecutor.h"
#include "Support/CrashGuard.h"
#include "Support/Wording.h"

#include "mlir/IR/OperationSupport.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Compiles each distinct core once, and links a copy for every core.
class CoreBuilder {
public:
  CoreBuilder(llvm::TargetMachine &machine, Linker &linker)
      : machine(machine), linker(linker) {}

  /// Gives fewer cores than the design has if one could not be compiled.
  llvm::Error build(const Design &design,
                    ArrayRef<std::vector<const Kernel *>> kernels,
                    std::deque<NativeCore> &cores, FindingList &report);

private:
  struct Compiled {
    OwningOpRef<ModuleOp> source;
    std::unique_ptr<llvm::MemoryBuffer> object;
  };

  const llvm::MemoryBuffer *objectFor(ModuleOp module, FindingList &report);

  llvm::TargetMachine &machine;
  Linker &linker;
  std::vector<Compiled> compiled;
};

const llvm::MemoryBuffer *CoreBuilder::objectFor(ModuleOp module,
                                                 FindingList &report) {
  for (Compiled &earlier : compiled)
    if (OperationEquivalence::isEquivalentTo(
            *earlier.source, module, OperationEquivalence::IgnoreLocations))
      return earlier.object.get();
  OwningOpRef<ModuleOp> source = module.clone();
  compiled.push_back({std::move(source), compileCore(module, machine, report)});
  return compiled.back().object.get();
}

llvm::Error CoreBuilder::build(const Design &design,
                               ArrayRef<std::vector<const Kernel *>> kernels,
                               std::deque<NativeCore> &cores,
                               FindingList &report) {
  Slice slice(design);
  for (uint32_t i = 0; i < design.cores.size(); ++i)
    sliceRoots(design, slice, i);
  for (uint32_t i = 0; i < design.cores.size(); ++i) {
    Footprints footprints =
        findFootprints(design, slice, i,
                       maySynchronise(*design.configuration.device,
                                      design.cores[i].tile, kernels[i])
                           ? Detail::Exact
                           : Detail::ExactIfNeeded);
    ExtractedCore extracted = extractCore(design, i, footprints);
    const llvm::MemoryBuffer *object = objectFor(*extracted.module, report);
    if (!object)
      break;
    NativeCore &core = cores.emplace_back();
    core.buffers = std::move(extracted.buffers);
    core.calls = std::move(extracted.calls);
    core.accesses = std::move(footprints.accesses);
    TileproofCore *registers = &core;
    if (llvm::Error error =
            linker.link(*object, kernels[i], {{"tileproofCore", registers}})
                .moveInto(core.code))
      return llvm::createStringError("the kernels cannot be linked: " +
                                     llvm::toString(std::move(error)));
  }
  return llvm::Error::success();
}

class NativeBackend final : public Backend {
public:
  NativeBackend(const TargetModel &device, Arguments &arguments)
      : memory(device, arguments) {}

  Parts load(uint32_t number, bool) override {
    Compiled &chosen = all[number];
    memory.load(chosen.configuration);
    return {chosen.configuration, memory, *chosen.executor};
  }

  struct Compiled {
    /// With the sites at which kernels synchronise.
    Configuration configuration;
    std::deque<NativeCore> cores = {};
    std::optional<NativeExecutor> executor = {};
  };

  DataMemory memory;
  /// In the order of their numbers.
  std::deque<Compiled> all;
};

void dispatchAll(const Design &design, Backend &backend,
                 const RunOptions &options, FindingList &report) {
  DesignWorkload workload(design);
  // A run cannot be made again, so it takes no shortcut.
  Hazards hazards(
      design.sequence, workload,
      {.shortcuts = {false, false, false}, .buffers = options.buffers});
  Observers observers = hazards.observers();
  llvm::append_range(observers, options.observers);
  Machine machine(backend, options.scenario, std::move(observers));
  uint32_t done = 0;
  machine.array().idleStepLimit = options.idleSteps;
  if (auto all = static_cast<double>(design.sequence.instructions.size());
      options.onProgress && all > 0)
    machine.array().onProgress = [&, all](size_t left) {
      options.onProgress((done + 1 - static_cast<double>(left) / all) /
                         options.dispatches);
    };
  Attempt result;
  Array::Outcome outcome = Array::Outcome::Finished;
  for (; done < options.dispatches && outcome == Array::Outcome::Finished;
       ++done)
    outcome = examineDispatch(machine, hazards, design.sequence, done, result);
  Array &array = machine.array();
  array.onProgress = nullptr;
  if (options.onEnd)
    options.onEnd(array);

  llvm::append_range(result.faults, hazards.conclude());
  if (outcome == Array::Outcome::Hung) {
    result.hang = explainHang(array);
    result.hang->dispatch = done - 1;
  } else if (outcome == Array::Outcome::OutOfSteps) {
    result.faults.emplace_back(
        Rule::BudgetSpent, array.unfinished().front().at,
        "the cores kept running while no transfer got on, until the budget "
        "was spent; --budget raises it");
  }
  reportCauses(findingsOf(std::move(result)), report);
}

} // namespace

llvm::Error withNativeCores(const Design &design, const Kernels &kernels,
                            Arguments &arguments, FindingList &report,
                            llvm::function_ref<void(Backend &)> use,
                            const RunOptions &options) {
  auto machine = createHostMachine();
  if (!machine)
    return machine.takeError();
  auto linker = Linker::create(NativeProgram::symbols());
  if (!linker)
    return linker.takeError();
  CoreBuilder builder(**machine, **linker);
  NativeBackend backend(*design.configuration.device, arguments);
  ArrayRef linked = kernels.ofCore;
  for (uint32_t number = 0; number <= design.others.size(); ++number) {
    const Design &part = design.numbered(number);
    auto &[configuration, cores, executor] =
        backend.all.emplace_back(part.configuration);
    if (llvm::Error error = builder.build(part, linked, cores, report))
      return error;
    if (cores.size() < part.cores.size())
      return llvm::Error::success();
    for (uint32_t i = 0; i < cores.size(); ++i)
      addKernelSites(configuration, i, linked[i], cores[i].calls);
    addDefaultCascades(configuration);
    executor.emplace(configuration, cores, backend.memory, kernels.checked);
    linked = linked.drop_front(cores.size());
  }
  if (options.prefill != 0)
    for (NativeBackend::Compiled &each : backend.all)
      for (const Buffer &buffer : each.configuration.buffers)
        if (buffer.initial.empty())
          std::memset(backend.memory.addressOf(buffer), options.prefill,
                      buffer.bytes);
  CrashGuard guard;
  use(backend);

  // Cores that run the same kernel would each repeat its warnings.
  std::map<std::string, Finding, std::less<>> warnings;
  for (NativeBackend::Compiled &each : backend.all)
    for (NativeCore &core : each.cores) {
      warnings.merge(core.warnings);
      for (unsigned event = 0; options.onEvent && event < core.raisers.size();
           ++event)
        for (uint32_t call : core.raisers[event])
          options.onEvent(core.calls[call].name, event);
    }
  for (const auto &[line, warning] : warnings)
    report.add(warning);
  return llvm::Error::success();
}

llvm::Error runDesign(const Design &design, const Kernels &kernels,
                      Arguments &arguments, const RunOptions &options,
                      FindingList &report) {
  return withNativeCores(
      design, kernels, arguments, report,
      [&](Backend &backend) { dispatchAll(design, backend, options, report); },
      options);
}

} // namespace tileproof
