#include "Run/Run.h"

#include "Explain/Hang.h"
#include "Kernel/NativeCode.h"
#include "Run/Extraction.h"
#include "Run/Lowering.h"
#include "Run/NativeExecutor.h"
#include "Support/Wording.h"

#include "mlir/IR/OperationSupport.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Compiles each distinct core once, and links a copy for every core.
class CoreBuilder {
public:
  CoreBuilder(llvm::TargetMachine &machine, Linker &linker,
              const Kernels &kernels)
      : machine(machine), linker(linker), kernels(kernels) {}

  /// Gives fewer cores than the design has if one could not be compiled.
  llvm::Error build(const Design &design, std::deque<NativeCore> &cores,
                    Report &report);

private:
  struct Compiled {
    OwningOpRef<ModuleOp> source;
    std::unique_ptr<llvm::MemoryBuffer> object;
  };

  const llvm::MemoryBuffer *objectFor(ModuleOp module, Report &report);

  llvm::TargetMachine &machine;
  Linker &linker;
  const Kernels &kernels;
  std::vector<Compiled> compiled;
};

const llvm::MemoryBuffer *CoreBuilder::objectFor(ModuleOp module,
                                                 Report &report) {
  for (Compiled &earlier : compiled)
    if (OperationEquivalence::isEquivalentTo(
            *earlier.source, module, OperationEquivalence::IgnoreLocations))
      return earlier.object.get();
  OwningOpRef<ModuleOp> source = module.clone();
  compiled.push_back({std::move(source), compileCore(module, machine, report)});
  return compiled.back().object.get();
}

llvm::Error CoreBuilder::build(const Design &design,
                               std::deque<NativeCore> &cores, Report &report) {
  for (uint32_t i = 0; i < design.cores.size(); ++i) {
    ExtractedCore extracted = extractCore(design, i);
    const llvm::MemoryBuffer *object = objectFor(*extracted.module, report);
    if (!object)
      break;
    NativeCore &core = cores.emplace_back();
    core.buffers = std::move(extracted.buffers);
    core.calls = std::move(extracted.calls);
    TileproofCore *registers = &core;
    if (llvm::Error error = linker
                                .link(*object, kernels.ofCore[i],
                                      {{"tileproofCore", registers}})
                                .moveInto(core.code))
      return llvm::createStringError("the kernels cannot be linked: " +
                                     llvm::toString(std::move(error)));
  }
  return llvm::Error::success();
}

void dispatchAll(const Design &design, Array &array, const RunOptions &options,
                 Report &report) {
  uint32_t done = 0;
  array.idleStepLimit = options.idleSteps;
  if (options.onProgress)
    array.onProgress = [&](double share) {
      options.onProgress((done + share) / options.dispatches);
    };
  Array::Outcome outcome = Array::Outcome::Finished;
  for (; done < options.dispatches && outcome == Array::Outcome::Finished;
       ++done)
    outcome = array.dispatch(design.sequence);
  array.onProgress = nullptr;

  for (const Finding &fault : array.fabric.faults.findings())
    report.add(fault);
  if (!array.drops.empty())
    report.add(explainDrop(array));
  if (outcome == Array::Outcome::Hung)
    report.add(onDispatch(explainHang(array), done - 1));
  else if (outcome == Array::Outcome::OutOfSteps)
    report.add(
        Rule::BudgetSpent, array.unfinished().front().at,
        "the cores kept running while no transfer got on, until the budget "
        "was spent; --budget raises it");
}

} // namespace

llvm::Error runDesign(const Design &design, const Kernels &kernels,
                      Arguments &arguments, const RunOptions &options,
                      Report &report) {
  auto machine = createHostMachine();
  if (!machine)
    return machine.takeError();
  auto linker = Linker::create(NativeProgram::symbols());
  if (!linker)
    return linker.takeError();
  std::deque<NativeCore> cores;
  if (llvm::Error error = CoreBuilder(**machine, **linker, kernels)
                              .build(design, cores, report))
    return error;
  if (cores.size() < design.cores.size())
    return llvm::Error::success();

  Configuration configuration = design.configuration;
  for (uint32_t i = 0; i < cores.size(); ++i)
    addKernelSites(configuration, i, kernels.ofCore[i], cores[i].calls);
  addDefaultCascades(configuration);
  DataMemory memory(configuration, arguments);
  NativeExecutor executor(configuration, cores, memory, kernels.checked);
  Array array(configuration, memory, executor, options.timing);
  dispatchAll(design, array, options, report);

  // Cores that run the same kernel would each repeat its warnings.
  std::map<std::string, Finding, std::less<>> warnings;
  for (NativeCore &core : cores)
    warnings.merge(core.warnings);
  for (const auto &[line, warning] : warnings)
    report.add(warning);
  return llvm::Error::success();
}

} // namespace tileproof
