#include "Exec/Native/Linker.h"

#include "Exec/Kernel/LineCounters.h"
#include "Exec/Kernel/SourceLines.h"
#include "Exec/Native/CoreConsole.h"
#include "Exec/Native/ProcessCalls.h"
#include "Exec/Native/Runtime.h"
#include "Exec/Native/UbsanHandlers.h"
#include "Support/Files/Installation.h"

#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/Debugging/ELFDebugObjectPlugin.h"
#include "llvm/ExecutionEngine/Orc/ExecutionUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h"

#include <dlfcn.h>

using namespace llvm;

namespace tileproof {
namespace {

/// Notes where each object's variables are, and what they start as.
class VariableFinder final : public orc::LinkGraphLinkingLayer::Plugin {
public:
  explicit VariableFinder(std::vector<LinkedCore::Variables> &found)
      : found(found) {}

  void modifyPassConfig(orc::MaterializationResponsibility &,
                        jitlink::LinkGraph &,
                        jitlink::PassConfiguration &passes) override {
    passes.PostFixupPasses.emplace_back([this](jitlink::LinkGraph &graph) {
      for (jitlink::Section &section : graph.sections())
        if (holdsVariables(section))
          for (const jitlink::Block *block : section.blocks())
            add(*block);
      return Error::success();
    });
  }
  Error notifyFailed(orc::MaterializationResponsibility &) override {
    return Error::success();
  }
  Error notifyRemovingResources(orc::JITDylib &, orc::ResourceKey) override {
    return Error::success();
  }
  void notifyTransferringResources(orc::JITDylib &, orc::ResourceKey,
                                   orc::ResourceKey) override {}

private:
  static bool holdsVariables(const jitlink::Section &section) {
    return (section.getMemProt() & orc::MemProt::Write) != orc::MemProt::None &&
           section.getMemLifetime() == orc::MemLifetime::Standard &&
           section.getName() != counters::section;
  }
  void add(const jitlink::Block &block) {
    LinkedCore::Variables &each = found.emplace_back();
    each.place = {block.getAddress().toPtr<std::byte *>(), block.getSize()};
    if (!block.isZeroFill())
      append_range(each.initial, std::as_bytes(std::span(block.getContent())));
  }

  std::vector<LinkedCore::Variables> &found;
};

} // namespace

void LinkedCore::resetVariables() {
  for (const auto &[place, initial] : variables)
    std::fill(std::ranges::copy(initial, place.begin()).out, place.end(),
              std::byte{});
}

std::string LinkedCore::firstLineAmong(ArrayRef<uintptr_t> addresses) const {
  for (uintptr_t address : addresses)
    for (auto [kernel, initializer] : zip(kernels, initializers))
      if (std::string line = lineInObject(
              *kernel->object, kernel->initializer,
              static_cast<int64_t>(address -
                                   reinterpret_cast<uintptr_t>(initializer)));
          !line.empty())
        return line;
  return "";
}

Linker::~Linker() = default;

Expected<std::unique_ptr<Linker>> Linker::create(const Symbols &symbols) {
  auto jit =
      orc::LLJITBuilder().setPlatformSetUp(orc::setUpInactivePlatform).create();
  if (!jit)
    return jit.takeError();
  std::unique_ptr<Linker> linker(new Linker);
  linker->jit = std::move(*jit);
  linker->jit->getExecutionSession().setErrorReporter(
      [&cause = linker->cause](Error error) {
        std::string text = toString(std::move(error));
        if (cause.empty())
          cause = text;
      });
  // A program that has loaded this code may not show what it is linked with.
  if (!ownLibrary().empty())
    linker->jit->getProcessSymbolsJITDylib()->addGenerator(
        std::make_unique<orc::DynamicLibrarySearchGenerator>(
            sys::DynamicLibrary(
                dlopen(ownLibrary().c_str(), RTLD_LAZY | RTLD_NOLOAD)),
            linker->jit->getDataLayout().getGlobalPrefix()));
  cast<orc::ObjectLinkingLayer>(linker->jit->getObjLinkingLayer())
      .addPlugin(std::make_shared<VariableFinder>(linker->variables));
  linker->shared = &linker->jit->getMainJITDylib();
  for (const Symbols &some :
       {symbols, processCalls(), CoreConsole::functions(), ubsanHandlers()})
    if (Error error = linker->define(*linker->shared, some))
      return error;
  return linker;
}

Error Linker::showToDebugger() {
  Error error = Error::success();
  // A core's own code has no lines, but a backtrace must get through it.
  auto plugin = std::make_shared<orc::ELFDebugObjectPlugin>(
      jit->getExecutionSession(), /*RequireDebugSections=*/false,
      /*AutoRegisterCode=*/true, error);
  if (!error)
    cast<orc::ObjectLinkingLayer>(jit->getObjLinkingLayer()).addPlugin(plugin);
  return error;
}

Error Linker::define(orc::JITDylib &library, const Symbols &symbols) {
  orc::SymbolMap defined;
  for (auto [name, address] : symbols)
    defined[jit->mangleAndIntern(name)] = {orc::ExecutorAddr::fromPtr(address),
                                           JITSymbolFlags::Exported};
  return library.define(orc::absoluteSymbols(std::move(defined)));
}

Expected<LinkedCore> Linker::link(const MemoryBuffer &core,
                                  ArrayRef<const Kernel *> kernels,
                                  const Symbols &own) {
  orc::JITDylib &library = jit->getExecutionSession().createBareJITDylib(
      "core " + std::to_string(cores++));
  library.addToLinkOrder(*shared);
  library.addToLinkOrder(*jit->getProcessSymbolsJITDylib());
  if (Error error = define(library, own))
    return error;
  auto add = [&](const MemoryBuffer &object) {
    return jit->addObjectFile(
        library, MemoryBuffer::getMemBufferCopy(object.getBuffer()));
  };
  auto find = [&](StringRef name) -> Expected<orc::ExecutorAddr> {
    Expected<orc::ExecutorAddr> address = jit->lookup(library, name);
    if (address || cause.empty())
      return address;
    consumeError(address.takeError());
    return createStringError(cause);
  };

  if (Error error = add(core))
    return error;
  for (const Kernel *kernel : kernels)
    if (Error error = add(*kernel->object))
      return error;
  LinkedCore linked;
  linked.kernels = kernels;
  for (const Kernel *kernel : kernels) {
    Expected<orc::ExecutorAddr> initializer = find(kernel->initializer);
    if (!initializer)
      return initializer.takeError();
    linked.initializers.push_back(initializer->toPtr<void()>());
  }
  Expected<orc::ExecutorAddr> entry = find(runtime::entry);
  if (!entry)
    return entry.takeError();
  linked.entry = entry->toPtr<void(void *)>();
  linked.variables = std::exchange(variables, {});
  return linked;
}

} // namespace tileproof
