#include "Exec/Native/NativeCores.h"

#include "Exec/Abstract/MemoryUses.h"
#include "Exec/Kernel/NativeCode.h"
#include "Exec/Native/Approximations.h"
#include "Exec/Native/CallingConvention.h"
#include "Exec/Native/Extraction.h"
#include "Exec/Native/Lowering.h"
#include "Exec/Native/Runtime.h"
#include "Support/Wording.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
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
  llvm::Error build(const Design &design, const BufferViews &views,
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

/// The buffers in a core's reach that its kernels name and do not define.
Linker::Symbols bufferSymbols(const Configuration &configuration, Coord core,
                              const BufferViews &views,
                              ArrayRef<const Kernel *> kernels) {
  Linker::Symbols symbols;
  for (auto [buffer, address] :
       llvm::zip(configuration.buffers, views.addresses())) {
    StringRef name = buffer.symbol;
    if (configuration.device->coreReaches(core, buffer.tile) &&
        llvm::any_of(kernels,
                     [&](const Kernel *each) { return each->needs(name); }) &&
        llvm::none_of(kernels,
                      [&](const Kernel *each) { return each->defines(name); }))
      symbols.emplace_back(buffer.symbol.c_str(), address);
  }
  return symbols;
}

/// Whether it is sure not to write through this one of its pointers.
bool onlyReads(const KernelFunction *function, unsigned pointer) {
  if (function)
    for (auto [type, writes] :
         llvm::zip(function->parameters, function->writtenParameters))
      if (type == "ptr" && pointer-- == 0)
        return writes == '0';
  return false;
}

bool onlyMonitoredKernelsUseObjects(const Design &design, uint32_t core,
                                    ArrayRef<const Kernel *> kernels) {
  return llvm::all_of(design.cores[core].body->getOps(), [&](Operation &op) {
    if (auto call = dyn_cast<func::CallOp>(op)) {
      const KernelFunction *function = findFunction(kernels, call.getCallee());
      return function && function->isMonitored;
    }
    return llvm::all_of(memoryUsesOf(&op), [&](const MemoryUse &use) {
      return isPrivate(use.root) || design.buffers.contains(use.root);
    });
  });
}

/// The named buffers that a core uses outside its calls.
std::vector<uint32_t> buffersOfOwnCode(const Design &design, uint32_t core) {
  std::set<uint32_t> used;
  for (Operation &op : design.cores[core].body->getOps())
    if (!isa<func::CallOp>(op))
      for (const MemoryUse &use : memoryUsesOf(&op))
        if (auto found = design.buffers.find(use.root);
            found != design.buffers.end())
          used.insert(found->second);
  return {used.begin(), used.end()};
}

llvm::Error CoreBuilder::build(const Design &design, const BufferViews &views,
                               ArrayRef<std::vector<const Kernel *>> kernels,
                               std::deque<NativeCore> &cores,
                               FindingList &report) {
  Slice slice(design);
  for (uint32_t i = 0; i < design.cores.size(); ++i)
    sliceRoots(design, slice, i);
  for (uint32_t i = 0; i < design.cores.size(); ++i) {
    bool synchronises = maySynchronise(*design.configuration.device,
                                       design.cores[i].tile, kernels[i]);
    Footprints footprints = findFootprints(
        design, slice, i, synchronises ? Detail::Exact : Detail::ExactIfNeeded,
        [&](StringRef name, unsigned pointer) {
          return onlyReads(findFunction(kernels[i], name), pointer);
        });
    ExtractedCore extracted = extractCore(design, i, footprints);
    adaptCalls(*extracted.module, kernels[i]);
    bool usesRegisters = extracted.module->lookupSymbol(runtime::registers);
    const llvm::MemoryBuffer *object = objectFor(*extracted.module, report);
    if (!object)
      break;
    NativeCore &core = cores.emplace_back();
    core.buffers = std::move(extracted.buffers);
    core.calls = std::move(extracted.calls);
    core.approximateOps = std::move(extracted.approximateOps);
    core.accesses = std::move(footprints.accesses);
    // Examining one takes as long as making hundreds.
    constexpr uint64_t mostExactAccesses = 4'000'000;
    core.exactAccessesLeft = mostExactAccesses / design.cores.size();
    core.anyWrite.use = Use::Write;
    core.anyWrite.number = core.anyWrite.firstOfOp = core.accesses.exact.size();
    core.kernelsSynchronise = synchronises;
    core.monitorMakesCopies =
        onlyMonitoredKernelsUseObjects(design, i, kernels[i]);
    core.mayPostpone = core.monitorMakesCopies && !usesRegisters;
    core.buffersOfOwnCode = buffersOfOwnCode(design, i);
    core.hasUndefinedLanes = llvm::any_of(kernels[i], [](const Kernel *each) {
      return each->needs("tileproofUndefined");
    });
    Linker::Symbols own = bufferSymbols(
        design.configuration, design.cores[i].tile, views, kernels[i]);
    core.namesBuffers = !own.empty();
    own.insert(own.end(),
               {{"tileproofCore", static_cast<TileproofCore *>(&core)},
                {"tileproofUndefined", &core.undefined},
                {counters::step, &core.console.isLive}});
    core.console.tile = design.cores[i].tile;
    llvm::append_range(own, core.console.streams());
    if (llvm::Error error =
            linker.link(*object, kernels[i], own).moveInto(core.code))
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
  if (llvm::any_of(kernels.all, [](auto &each) { return each->isDebuggable; }))
    if (llvm::Error error = self->linker->showToDebugger())
      return error;
  self->areKernelsChecked = kernels.checked;
  CoreBuilder builder(**machine, *self->linker);
  ArrayRef linked = kernels.ofCore;
  for (uint32_t number = 0; number <= design.others.size(); ++number) {
    const Design &part = design.numbered(number);
    auto &[configuration, cores, executor] =
        self->all.emplace_back(part.configuration);
    executor.emplace(configuration, cores, self->memory);
    if (llvm::Error error =
            builder.build(part, executor->memory.views, linked, cores, report))
      return error;
    if (cores.size() < part.cores.size())
      return nullptr;
    for (uint32_t i = 0; i < cores.size(); ++i)
      addKernelSites(configuration, i, linked[i], cores[i].calls);
    addDefaultCascades(configuration);
    if (kernels.areTimed)
      for (auto [core, outline] : llvm::zip(cores, configuration.cores))
        core.meter = &self->meters.add(
            outline,
            llvm::map_to_vector(
                core.calls, [](const KernelCall &call) { return call.name; }));
    linked = linked.drop_front(cores.size());
  }
  return self;
}

void NativeCores::reportKernelsTo(Definedness &definedness) {
  for (Compiled &each : all)
    each.executor->memory.definedness = &definedness;
}

bool NativeCores::kernelsSynchronise() const {
  return llvm::any_of(all, [](const Compiled &each) {
    return llvm::any_of(each.cores, [](const NativeCore &core) {
      return core.kernelsSynchronise;
    });
  });
}

bool NativeCores::overlapArray(const Sequence &sequence, bool isWatched) {
  bool allOverlap = true;
  for (Compiled &each : all)
    allOverlap &= each.executor->overlapArray(sequence.instructions);
  // Configurations lay out the same memory in different ways.
  if (!isWatched && all.size() == 1)
    all.front().executor->copyLazily();
  return allOverlap;
}

void NativeCores::keepInStep() {
  for (Compiled &each : all)
    each.executor->keepInStep();
}

void NativeCores::rest() { all[loaded].executor->rest(); }

void NativeCores::prefill(uint8_t byte) {
  for (const Compiled &each : all)
    for (const Buffer &buffer : each.configuration.buffers)
      if (buffer.initial.empty())
        std::memset(memory.addressOf(buffer), byte, buffer.bytes);
}

Backend::Parts NativeCores::load(uint32_t number, bool) {
  rest();
  loaded = number;
  Compiled &chosen = all[number];
  memory.load(chosen.configuration);
  for (NativeCore &core : chosen.cores)
    core.code.resetVariables();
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
  Approximations approximations;
  for (const Compiled &each : all)
    for (auto [core, outline] : llvm::zip(each.cores, each.configuration.cores))
      approximations.add(core, outline.tile, outline.at);
  if (approximations.remark)
    report.add(*approximations.remark);
}

std::vector<Note> NativeCores::locate(const Cores &running,
                                      bool onlyInLoops) const {
  std::vector<Note> notes;
  for (auto [core, code] : llvm::zip(running.each(), all[loaded].cores)) {
    if (onlyInLoops && !code.spinningAt)
      continue;
    Note &note = notes.emplace_back();
    note = {core.outline.at, cat("core ", core.outline.tile)};
    if (core.state() == Core::State::Finished) {
      note.message += " has ended";
    } else if (code.currentCall != 0) {
      const KernelCall &call = code.calls[code.currentCall - 1];
      note = {call.at, cat(note.message, " is in @", call.name)};
      if (code.spinningAt && *code.spinningAt)
        note.message += cat(", in the loop at ", code.spinningAt);
    } else if (core.lastSite()) {
      note.at = core.site().at;
      note.message += core.refused() ? " waits here" : " was last here";
    } else {
      note.message += " is at its start";
    }
  }
  return notes;
}

void NativeCores::endPrints() {
  for (Compiled &each : all)
    for (NativeCore &core : each.cores)
      core.console.endLine();
}

std::vector<std::span<const CountedLine>> NativeCores::countedLines() const {
  std::vector<std::span<const CountedLine>> tables;
  for (const Compiled &each : all)
    for (const NativeCore &core : each.cores)
      for (auto [first, count] : core.countedLines)
        tables.emplace_back(first, count);
  return tables;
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
