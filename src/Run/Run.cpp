#include "Run/Run.h"

#include "Explain/Hang.h"
#include "Kernel/NativeCode.h"
#include "Reader/Reader.h"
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
              std::span<const Kernel> kernels)
      : machine(machine), linker(linker), kernels(kernels) {}

  /// Gives fewer cores than the design has if one could not be compiled.
  llvm::Expected<std::vector<NativeCore>> build(const Design &design,
                                                Report &report);

private:
  struct Compiled {
    OwningOpRef<ModuleOp> source;
    std::unique_ptr<llvm::MemoryBuffer> object;
  };

  const llvm::MemoryBuffer *objectFor(ModuleOp module, Report &report);

  llvm::TargetMachine &machine;
  Linker &linker;
  std::span<const Kernel> kernels;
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

llvm::Expected<std::vector<NativeCore>> CoreBuilder::build(const Design &design,
                                                           Report &report) {
  std::vector<NativeCore> cores;
  for (uint32_t i = 0; i < design.cores.size(); ++i) {
    ExtractedCore extracted = extractCore(design, i);
    const llvm::MemoryBuffer *object = objectFor(*extracted.module, report);
    if (!object)
      break;
    llvm::Expected<LinkedCore> code = linker.link(
        *object, extracted.calls.empty() ? kernels.first(0) : kernels);
    if (!code)
      return llvm::createStringError("the kernels cannot be linked: " +
                                     llvm::toString(code.takeError()));
    NativeCore &core =
        cores.emplace_back(NativeCore{*code, extracted.buffers, {}});
    for (func::CallOp call : extracted.calls)
      core.calls.push_back({call.getCallee().str(), positionOf(call)});
  }
  return cores;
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

llvm::Error runDesign(const Design &design, std::span<const Kernel> kernels,
                      Arguments &arguments, const RunOptions &options,
                      Report &report) {
  auto machine = createHostMachine();
  if (!machine)
    return machine.takeError();
  auto linker = Linker::create(NativeExecutor::symbols());
  if (!linker)
    return linker.takeError();
  auto cores = CoreBuilder(**machine, **linker, kernels).build(design, report);
  if (!cores || cores->size() < design.cores.size())
    return cores.takeError();

  DataMemory memory(design.configuration, arguments);
  NativeExecutor executor(design.configuration, *cores, memory);
  Array array(design.configuration, memory, executor, options.timing);
  dispatchAll(design, array, options, report);
  return llvm::Error::success();
}

} // namespace tileproof
