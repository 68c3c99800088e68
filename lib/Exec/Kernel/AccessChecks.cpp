#include "Exec/Kernel/AccessChecks.h"

#include "Support/Wording.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace tileproof {
namespace {

/// Ends the inlining of a library function that calls itself.
constexpr unsigned deepestCall = 24;

class Instrumenter {
public:
  Instrumenter(Module &module, StringRef headers)
      : module(module), headers(headers), builder(module.getContext()) {}

  bool isLibrary(const DIScope *scope) const;
  void inlineLibraries(Function &function) const;
  void instrument(Instruction &instruction);

private:
  Constant *lineOf(const Instruction &instruction);
  void check(Instruction &before, Value *address, Value *bytes,
             MaybeAlign alignment, bool writes);

  Module &module;
  StringRef headers;
  IRBuilder<> builder;
  StringMap<Constant *> lines;
};

bool Instrumenter::isLibrary(const DIScope *scope) const {
  if (!scope)
    return false;
  SmallString<256> path = scope->getFilename();
  sys::path::make_absolute(scope->getDirectory(), path);
  return path.starts_with(headers) || path.str().contains("/include/c++/");
}

/// Afterwards an access knows the kernel's line, and those to variables show
/// as such.
void Instrumenter::inlineLibraries(Function &function) const {
  for (unsigned depth = 0; depth < deepestCall; ++depth) {
    SmallVector<CallBase *> calls;
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallBase>(&instruction))
        if (Function *callee = call->getCalledFunction();
            callee && !callee->isDeclaration() &&
            isLibrary(callee->getSubprogram()))
          calls.push_back(call);
    for (CallBase *call : calls) {
      InlineFunctionInfo unused;
      std::ignore = InlineFunction(*call, unused);
    }
  }
  SmallVector<AllocaInst *> variables;
  for (Instruction &instruction : function.getEntryBlock())
    if (auto *slot = dyn_cast<AllocaInst>(&instruction);
        slot && isAllocaPromotable(slot))
      variables.push_back(slot);
  DominatorTree dominators(function);
  PromoteMemToReg(variables, dominators);
}

Constant *Instrumenter::lineOf(const Instruction &instruction) {
  const DILocation *at = instruction.getDebugLoc();
  while (at && at->getInlinedAt() && isLibrary(at->getScope()))
    at = at->getInlinedAt();
  std::string text =
      at ? cat(sys::path::filename(at->getFilename()), ":", at->getLine())
         : sys::path::filename(module.getSourceFileName()).str();
  Constant *&line = lines[text];
  if (!line)
    line = builder.CreateGlobalString(text);
  return line;
}

void Instrumenter::check(Instruction &before, Value *address, Value *bytes,
                         MaybeAlign alignment, bool writes) {
  if (isa<AllocaInst, GlobalVariable>(getUnderlyingObject(address)))
    return;
  builder.SetInsertPoint(&before);
  std::array<Value *, 6> arguments = {
      module.getOrInsertGlobal("tileproofCore", builder.getInt8Ty()),
      address,
      builder.CreateZExt(bytes, builder.getInt64Ty()),
      builder.getInt32(alignment.valueOrOne().value()),
      builder.getInt32(writes),
      lineOf(before)};
  auto *type = FunctionType::get(
      builder.getVoidTy(),
      map_to_vector(arguments, [](Value *each) { return each->getType(); }),
      false);
  builder.CreateCall(module.getOrInsertFunction("tileproofAccess", type),
                     arguments);
}

void Instrumenter::instrument(Instruction &instruction) {
  if (Value *address = getLoadStorePointerOperand(&instruction))
    check(instruction, address,
          builder.getInt64(module.getDataLayout().getTypeStoreSize(
              getLoadStoreType(&instruction))),
          getLoadStoreAlignment(&instruction), isa<StoreInst>(instruction));
  if (auto *copy = dyn_cast<MemTransferInst>(&instruction))
    check(instruction, copy->getSource(), copy->getLength(),
          copy->getSourceAlign(), false);
  if (auto *fill = dyn_cast<MemIntrinsic>(&instruction))
    check(instruction, fill->getDest(), fill->getLength(), fill->getDestAlign(),
          true);
}

} // namespace

void addAccessChecks(Module &module, StringRef headers) {
  Instrumenter instrumenter(module, headers);
  SmallVector<Function *> own;
  for (Function &function : module)
    if (!function.isDeclaration() &&
        !instrumenter.isLibrary(function.getSubprogram()))
      own.push_back(&function);
  for (Function *function : own) {
    instrumenter.inlineLibraries(*function);
    for (Instruction &instruction : instructions(*function))
      instrumenter.instrument(instruction);
  }
  StripDebugInfo(module);
}

} // namespace tileproof
