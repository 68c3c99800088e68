#include "Exec/Kernel/Flattening.h"

#include "Exec/Kernel/DebugInfo.h"
#include "Exec/Kernel/NativeCode.h"
#include "Exec/Kernel/SourceLines.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/IPO/Inliner.h"
#include "llvm/Transforms/Scalar/SROA.h"

namespace tileproof {
namespace {

/// A number, or the name of one that the same file defines. The annotation has
/// only its text.
bool readAddress(llvm::StringRef text, llvm::StringRef file,
                 uint64_t &address) {
  if (!text.consumeInteger(0, address))
    return true;
  auto source = llvm::MemoryBuffer::getFile(file);
  llvm::Regex definition("[[:space:]]" + llvm::Regex::escape(text) +
                         "[[:space:]]*[=({[:space:]][[:space:]]*([0-9][0-9A-Fa-"
                         "fx]*)[uUlL]*[)}]?[[:blank:]\r]*[;\n]");
  llvm::SmallVector<llvm::StringRef> parts;
  return source && definition.match((*source)->getBuffer(), &parts) &&
         !parts[1].getAsInteger(0, address);
}

/// annotations.h turns `chess_storage(TM : 0x80000)` into an annotation.
void placeVariables(llvm::Module &module) {
  for (llvm::Function &function : module)
    if (function.getIntrinsicID() == llvm::Intrinsic::var_annotation ||
        function.getIntrinsicID() == llvm::Intrinsic::ptr_annotation)
      for (llvm::User *user : llvm::make_early_inc_range(function.users())) {
        auto *call = llvm::cast<llvm::CallInst>(user);
        if (!call->use_empty())
          call->replaceAllUsesWith(call->getArgOperand(0));
        call->eraseFromParent();
      }
  llvm::GlobalVariable *list = module.getNamedGlobal("llvm.global.annotations");
  if (!list)
    return;
  llvm::SmallVector<std::pair<llvm::Constant *, uint64_t>> placed;
  for (llvm::Value *operand : list->getInitializer()->operand_values()) {
    auto *entry = llvm::cast<llvm::Constant>(operand);
    llvm::StringRef text;
    llvm::getConstantStringInfo(entry->getAggregateElement(1), text);
    auto [memory, number] = text.split(':');
    llvm::StringRef file;
    llvm::getConstantStringInfo(entry->getAggregateElement(2), file);
    if (uint64_t address = 0;
        memory.trim() == "TM" && readAddress(number.trim(), file, address))
      placed.emplace_back(entry->getAggregateElement(0U), address);
  }
  list->eraseFromParent();
  for (auto [variable, address] : placed)
    variable->replaceAllUsesWith(llvm::ConstantExpr::getIntToPtr(
        llvm::ConstantInt::get(llvm::Type::getInt64Ty(module.getContext()),
                               address),
        variable->getType()));
}

/// clang leaves a scope early through a switch whose default is never taken.
/// As a way out of the function, that would make all later code seem to depend
/// on the condition for leaving.
void dropUnreachableDefaults(llvm::Function &function) {
  for (llvm::BasicBlock &block : function) {
    auto *choice = llvm::dyn_cast<llvm::SwitchInst>(block.getTerminator());
    if (!choice || choice->getNumCases() == 0 ||
        !choice->defaultDestUnreachable())
      continue;
    choice->getDefaultDest()->removePredecessor(&block);
    choice->setDefaultDest(choice->case_begin()->getCaseSuccessor());
    choice->removeCase(choice->case_begin());
  }
}

/// A debugger finds a variable in memory at every line, and one in a register
/// only while it is needed.
struct PromoteUnlessStepped : llvm::PassInfoMixin<PromoteUnlessStepped> {
  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses) {
    if (function.hasOptNone() && isForStepping(*function.getParent()))
      return llvm::PreservedAnalyses::all();
    return llvm::SROAPass(llvm::SROAOptions::PreserveCFG)
        .run(function, analyses);
  }
};

} // namespace

void flatten(llvm::Module &module, llvm::TargetMachine &machine,
             llvm::StringRef headers) {
  // In the inliner's units, of which an instruction has five.
  constexpr int largestInlined = 20'000;
  placeVariables(module);
  for (llvm::Function &function : module)
    dropUnreachableDefaults(function);
  for (llvm::Function &function : module)
    if (function.getSubprogram() && !function.isDeclaration() &&
        !isOwnFunction(function, headers) &&
        !function.hasFnAttribute(llvm::Attribute::NoInline))
      function.addFnAttr(llvm::Attribute::AlwaysInline);
  runPasses(module, machine, [](llvm::PassBuilder &) {
    llvm::InlineParams limits;
    limits.DefaultThreshold = largestInlined;
    llvm::ModuleInlinerWrapperPass inliner(limits, /*MandatoryFirst=*/false);
    inliner.getPM().addPass(
        llvm::createCGSCCToFunctionPassAdaptor(PromoteUnlessStepped()));
    llvm::ModulePassManager passes;
    passes.addPass(std::move(inliner));
    passes.addPass(llvm::GlobalDCEPass());
    return passes;
  });
}

} // namespace tileproof
