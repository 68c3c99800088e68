#include "Exec/Native/NativeCores.h"

#include "Exec/Kernel/NativeCode.h"
#include "Exec/Native/Extraction.h"
#include "Exec/Native/Lowering.h"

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

} // namespace

NativeCores::NativeCores(const Design &design)
    : memory(*design.configuration.device, design.sequence) {}

llvm::Expected<std::unique_ptr<NativeCores>>
NativeCores::create(const Design &design, const Kernels &kernels,
                    FindingList &report) {
  auto machine = createHostMachine();
  if (!machine)
    return machine.takeError();
  std::unique_ptr<NativeCores> self(new NativeCores(design));
  if (llvm::Error error =
          Linker::create(NativeProgram::symbols()).moveInto(self->linker))
    return error;
  CoreBuilder builder(**machine, *self->linker);
  ArrayRef linked = kernels.ofCore;
  for (uint32_t number = 0; number <= design.others.size(); ++number) {
    const Design &part = design.numbered(number);
    auto &[configuration, cores, executor] =
        self->all.emplace_back(part.configuration);
    if (llvm::Error error = builder.build(part, linked, cores, report))
      return error;
    if (cores.size() < part.cores.size())
      return nullptr;
    for (uint32_t i = 0; i < cores.size(); ++i)
      addKernelSites(configuration, i, linked[i], cores[i].calls);
    addDefaultCascades(configuration);
    executor.emplace(configuration, cores, self->memory, kernels.checked);
    linked = linked.drop_front(cores.size());
  }
  return self;
}

void NativeCores::prefill(uint8_t byte) {
  for (const Compiled &each : all)
    for (const Buffer &buffer : each.configuration.buffers)
      if (buffer.initial.empty())
        std::memset(memory.addressOf(buffer), byte, buffer.bytes);
}

Backend::Parts NativeCores::load(uint32_t number, bool) {
  Compiled &chosen = all[number];
  memory.load(chosen.configuration);
  return {chosen.configuration, memory, *chosen.executor};
}

void NativeCores::addWarnings(FindingList &report) const {
  // Cores that run the same kernel would each repeat its warnings.
  std::set<std::string_view> lines;
  for (const Compiled &each : all)
    for (const NativeCore &core : each.cores)
      for (const auto &[line, warning] : core.warnings)
        if (lines.insert(line).second)
          report.add(warning);
}

std::set<std::string> NativeCores::raisersOf(unsigned event) const {
  std::set<std::string> names;
  for (const Compiled &each : all)
    for (const NativeCore &core : each.cores)
      for (uint32_t call : core.raisers[event])
        names.insert(core.calls[call].name);
  return names;
}

} // namespace tileproof
