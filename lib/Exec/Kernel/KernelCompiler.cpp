// Takes a kernel from source through bitcode to an object, by way of the cache.

#include "Exec/Kernel/KernelCompiler.h"

#include "Exec/Estimate/Counters.h"
#include "Exec/Kernel/AccessChecks.h"
#include "Exec/Kernel/BFloatClass.h"
#include "Exec/Kernel/BFloatRounding.h"
#include "Exec/Kernel/ClangProcess.h"
#include "Exec/Kernel/ClangSearch.h"
#include "Exec/Kernel/CoreModule.h"
#include "Exec/Kernel/DebugInfo.h"
#include "Exec/Kernel/FactorPacking.h"
#include "Exec/Kernel/KernelCache.h"
#include "Exec/Kernel/LineCounters.h"
#include "Exec/Kernel/Loops.h"
#include "Exec/Kernel/NativeCode.h"
#include "Exec/Kernel/OwnSources.h"
#include "Exec/Kernel/Postponement.h"
#include "Exec/Kernel/ProductOrder.h"
#include "Exec/Kernel/SourceLines.h"
#include "Exec/Kernel/VectorTuning.h"
#include "Support/Files/InputFile.h"
#include "Support/Wording.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Target/TargetMachine.h"

namespace tileproof {
namespace {

/// Raise the number when the same bitcode would give another `Kernel`, or one
/// that is packed differently.
constexpr llvm::StringLiteral recipeVersion = "28, LLVM " LLVM_VERSION_STRING;

/// Read from the object, as the code generator adds calls of its own.
llvm::Error listSymbols(Kernel &kernel) {
  using llvm::object::SymbolRef;
  auto object = llvm::object::ObjectFile::createObjectFile(*kernel.object);
  if (!object)
    return object.takeError();
  for (SymbolRef symbol : (*object)->symbols()) {
    uint32_t flags = llvm::cantFail(symbol.getFlags());
    llvm::StringRef name = llvm::cantFail(symbol.getName());
    if (!(flags & SymbolRef::SF_Global) || name == "_GLOBAL_OFFSET_TABLE_")
      continue;
    if (!(flags & SymbolRef::SF_Undefined))
      kernel.definedSymbols.push_back(name.str());
    else if (!(flags & SymbolRef::SF_Weak))
      kernel.undefinedSymbols.push_back(name.str());
  }
  llvm::sort(kernel.definedSymbols);
  llvm::sort(kernel.undefinedSymbols);
  return llvm::Error::success();
}

/// An error gives the cause alone.
llvm::Expected<Kernel> buildKernel(const RewrittenOutput &compiled,
                                   const KernelOptions &options,
                                   const std::string &initializer) {
  auto machine = createHostMachine(llvm::CodeGenOptLevel::Aggressive);
  if (!machine)
    return machine.takeError();
  llvm::LLVMContext context;
  auto module = llvm::parseBitcodeFile({compiled.code, ""}, context);
  if (!module)
    return llvm::createStringError(
        cat("the compiler's output is not bitcode of LLVM ", LLVM_VERSION_MAJOR,
            " or older: ", toString(module.takeError())));
  const llvm::Triple &target = (*module)->getTargetTriple();
  if (target.getArch() != (*machine)->getTargetTriple().getArch())
    return llvm::createStringError(cat("the flags choose the target ",
                                       target.str(),
                                       ", but kernels run on this computer"));

  adoptFeatures(**module, **machine);
  lowerBFloatClass(**module);
  for (const auto &[from, to] : options.renames)
    if (llvm::Function *function = (*module)->getFunction(from);
        function && !function->isDeclaration() && !(*module)->getNamedValue(to))
      function->setName(to);

  Kernel kernel;
  kernel.initializer = initializer;
  kernel.functions = exportedFunctions(**module, compiled.hasTrueInt64);
  kernel.warnings = compiled.diagnostics;
  kernel.isDebuggable = describesVariables(**module);
  // Code that is not optimised says nothing of the memory that the chip needs.
  bool isStepped = isForStepping(**module);
  if (!isStepped)
    kernel.memoryNeeds = findMemoryNeeds(**module, **machine, options.headers);
  estimate::Prices prices;
  if (options.isTimed)
    prices = estimate::placeCounters(**module, options.architecture,
                                     options.headers);
  roundBFloatsByMode(**module);
  wrapIndices(**module, /*everywhere=*/compiled.isNarrowed);
  if (isStepped) {
    (*machine)->setOptLevel(llvm::CodeGenOptLevel::None);
    optimizeOnlyLibraries(**module, options.headers);
  }
  if (options.countsLines)
    addLineCounters(**module, options.headers);
  lowerLoopPromises(**module, options.headers, options.checked);
  llvm::StringSet<> monitored =
      addAccessChecks(**module, **machine, options, initializer);
  for (KernelFunction &function : kernel.functions)
    function.isMonitored = monitored.contains(function.name);
  if (options.isTimed)
    estimate::lowerCounters(**module, prices);
  if (!isStepped) {
    specializeModes(**module);
    optimizeModule(**module, **machine);
    loadRepeatedBlocks(**module);
    packFactors(**module, **machine);
    interleaveProducts(**module);
  }
  countOpenLoops(**module, options.headers);
  dropUnsafePostponedCalls(**module);
  if (kernel.isDebuggable)
    addCoreVariables(**module);
  adaptToCores(**module, initializer);
  keepOwnLines(**module, options.headers);
  if (llvm::Error error =
          emitObject(**module, **machine).moveInto(kernel.object))
    return error;
  if (llvm::Error error = listSymbols(kernel))
    return error;
  return kernel;
}

std::string pack(const Kernel &kernel) {
  std::vector<std::string> fields = {kernel.object->getBuffer().str(),
                                     kernel.initializer,
                                     packStrings(kernel.undefinedSymbols),
                                     packStrings(kernel.definedSymbols),
                                     kernel.warnings,
                                     packStrings(kernel.inputs),
                                     packMemoryNeeds(kernel.memoryNeeds),
                                     cat(kernel.isDebuggable)};
  for (const KernelFunction &function : kernel.functions)
    llvm::append_values(fields, function.name, function.result,
                        packStrings(function.parameters),
                        function.usedParameters, cat(function.resultIsUnsigned),
                        function.line, function.writtenParameters,
                        cat(function.isMonitored));
  return packStrings(fields);
}

Kernel unpack(llvm::StringRef packed, const std::string &source) {
  std::vector<std::string> fields = unpackStrings(packed);
  size_t next = 0;
  auto field = [&] {
    return next < fields.size() ? std::move(fields[next++]) : "";
  };
  Kernel kernel;
  kernel.source = source;
  kernel.object = llvm::MemoryBuffer::getMemBufferCopy(field(), source);
  kernel.initializer = field();
  kernel.undefinedSymbols = unpackStrings(field());
  kernel.definedSymbols = unpackStrings(field());
  kernel.warnings = field();
  kernel.inputs = unpackStrings(field());
  kernel.memoryNeeds = unpackMemoryNeeds(field());
  kernel.isDebuggable = field() == "1";
  while (next < fields.size())
    kernel.functions.push_back({field(), field(), unpackStrings(field()),
                                field(), field() == "1", field(), field(),
                                field() == "1"});
  kernel.fromCache = true;
  return kernel;
}

} // namespace

bool Kernel::defines(llvm::StringRef symbol) const {
  return llvm::binary_search(definedSymbols, symbol);
}

bool Kernel::needs(llvm::StringRef symbol) const {
  return llvm::binary_search(undefinedSymbols, symbol);
}

const KernelFunction *Kernel::findFunction(llvm::StringRef name) const {
  auto found = std::ranges::find(functions, name, &KernelFunction::name);
  return found == functions.end() ? nullptr : &*found;
}

bool Kernel::hasMangledFunction(llvm::StringRef name) const {
  return llvm::any_of(functions, [&](const KernelFunction &function) {
    llvm::ItaniumPartialDemangler demangler;
    if (demangler.partialDemangle(function.name.c_str()))
      return false;
    std::unique_ptr<char, llvm::FreeDeleter> base(
        demangler.getFunctionBaseName(nullptr, nullptr));
    return base && name == base.get();
  });
}

const KernelFunction *findFunction(llvm::ArrayRef<const Kernel *> kernels,
                                   llvm::StringRef name) {
  for (const Kernel *kernel : kernels)
    if (const KernelFunction *function = kernel->findFunction(name))
      return function;
  return nullptr;
}

llvm::Expected<Kernel> compileKernel(const std::string &source,
                                     const KernelOptions &options) {
  auto command = ClangCommand::create(source, options);
  if (!command)
    return command.takeError();
  auto text = readInput(source);
  if (!text)
    return text.takeError();

  llvm::Expected<ClangSetup> setup = command->inquire();
  if (!setup)
    return cannotCompile(source, toString(setup.takeError()));
  if (setup->folders)
    setup->folders->push_back(options.headers);
  std::vector<std::string> identity = setup->identity;
  llvm::append_values(identity, recipeVersion.str(), options.headers,
                      cat(options.checked, options.isTimed),
                      digestOf((*text)->getMemBufferRef().getBuffer()));
  for (const auto &[from, to] : options.renames)
    llvm::append_values(identity, from, to);
  // Counters and debuggers find a source by its whole path.
  if (llvm::SmallString<256> folder;
      (options.countsLines || llvm::any_of(options.flags,
                                           [](llvm::StringRef flag) {
                                             return flag.starts_with("-g");
                                           })) &&
      !llvm::sys::fs::current_path(folder))
    identity.emplace_back(folder);
  identity.push_back(cat(options.countsLines));
  std::string key = digestOf(packStrings(identity));
  CacheEntry entry(key);
  if (std::optional<std::string> packed = entry.load())
    return unpack(*packed, source);
  if (options.isCachedOnly)
    return cannotCompile(source, "it is not in the cache");

  llvm::Expected<RewrittenOutput> compiled =
      runRewritten(*command, source, options.headers);
  if (!compiled) {
    std::string why = toString(compiled.takeError());
    return cannotCompile(source, why + adviceOnErrors(why, setup->version));
  }
  llvm::Expected<Kernel> kernel =
      buildKernel(*compiled, options, "tileproof.initialize." + key);
  if (!kernel)
    return cannotCompile(source, toString(kernel.takeError()));
  kernel->source = source;
  kernel->inputs = compiled->inputs;
  llvm::append_range(kernel->inputs, setup->files);
  std::optional<std::vector<std::string>> paths = setup->pathsBehind(*compiled);
  if (!paths)
    return kernel;
  if (llvm::Error error = entry.store(pack(*kernel), *paths))
    kernel->warnings +=
        cat(source, ": warning: the compiled kernel is not kept: ",
            toString(std::move(error)),
            "; TILEPROOF_CACHE_DIR chooses another folder\n");
  return kernel;
}

} // namespace tileproof
