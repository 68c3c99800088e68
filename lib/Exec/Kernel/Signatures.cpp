#include "Exec/Kernel/Signatures.h"

#include "Exec/Kernel/SourceLines.h"
#include "Support/Wording.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace tileproof {
namespace {

/// Follows a value through plain variables and into the functions that are
/// given it.
bool hasEffect(const Argument &argument) {
  SetVector<const Value *> reached;
  reached.insert(&argument);
  for (size_t next = 0; next < reached.size(); ++next)
    for (const Use &use : reached[next]->uses()) {
      const auto *user = cast<Instruction>(use.getUser());
      const auto *call = dyn_cast<CallBase>(user);
      const Function *callee = call ? call->getCalledFunction() : nullptr;
      const auto *variable = isa<StoreInst>(user)
                                 ? dyn_cast<AllocaInst>(user->getOperand(1))
                                 : nullptr;
      if (variable && isAllocaPromotable(variable))
        reached.insert(variable);
      else if (callee && !callee->isDeclaration() &&
               use.getOperandNo() < callee->arg_size())
        reached.insert(callee->getArg(use.getOperandNo()));
      else if (user->isTerminator() ||
               (user->mayHaveSideEffects() && !user->isLifetimeStartOrEnd()))
        return true;
      else
        reached.insert(user);
    }
  return false;
}

/// Follows a pointer in the same way, for `writtenParameters`.
char writesThrough(const Argument &argument) {
  bool escapes = false;
  SetVector<const Value *> reached;
  reached.insert(&argument);
  for (size_t next = 0; next < reached.size(); ++next)
    for (const Use &use : reached[next]->uses()) {
      const auto *user = cast<Instruction>(use.getUser());
      const auto *call = dyn_cast<CallBase>(user);
      const Function *callee = call ? call->getCalledFunction() : nullptr;
      unsigned number = use.getOperandNo();
      if (isa<AllocaInst>(use) || isa<LoadInst, ICmpInst, AssumeInst>(user)) {
        if (isa<AllocaInst>(use) && isa<LoadInst>(user))
          reached.insert(user);
      } else if (isa<StoreInst>(user)
                     ? number == 1
                     : isa<MemIntrinsic>(user) && number == 0) {
        return '1';
      } else if (isa<StoreInst>(user)) {
        const auto *variable = dyn_cast<AllocaInst>(user->getOperand(1));
        if (variable && isAllocaPromotable(variable))
          reached.insert(variable);
        else
          escapes = true;
      } else if (callee && !callee->isDeclaration() &&
                 number < callee->arg_size()) {
        reached.insert(callee->getArg(number));
        if (call->getType()->isPointerTy())
          reached.insert(call);
        else
          escapes |= call->getType()->isStructTy();
      } else if (user->mayWriteToMemory()) {
        escapes |= !isa<MemTransferInst>(user);
      } else {
        reached.insert(user);
      }
    }
  return escapes ? '?' : '0';
}

std::string spellType(const Type *type, bool hasTrueInt64) {
  if (type->isIntegerTy(64) && !hasTrueInt64)
    return "long";
  std::string text;
  raw_string_ostream(text) << *type;
  return text;
}

/// clang passes a small object as an integer or a vector, which it does not
/// call `noundef` because of the padding.
bool isLargeObject(const Argument &argument) {
  return argument.hasByValAttr() || argument.hasStructRetAttr() ||
         (!argument.hasAttribute(Attribute::NoUndef) &&
          argument.getType()->getPrimitiveSizeInBits() > 32);
}

} // namespace

std::string KernelFunction::signature() const {
  return cat(result, " ", name, "(", join(parameters, ", "), ")");
}

std::vector<KernelFunction> exportedFunctions(const Module &module,
                                              bool hasTrueInt64) {
  std::vector<KernelFunction> functions;
  for (const Function &function : module) {
    if (function.isDeclarationForLinker() || function.hasLocalLinkage())
      continue;
    KernelFunction &described = functions.emplace_back();
    described.name = GlobalValue::dropLLVMManglingEscape(function.getName());
    described.result = spellType(function.getReturnType(), hasTrueInt64);
    described.resultIsUnsigned = function.hasRetAttribute(Attribute::ZExt);
    described.line = lineOf(function);
    for (const Argument &argument : function.args()) {
      described.parameters.push_back(
          isLargeObject(argument)
              ? "struct"
              : spellType(argument.getType(), hasTrueInt64));
      described.usedParameters += hasEffect(argument) ? '1' : '0';
      described.writtenParameters +=
          argument.getType()->isPointerTy() ? writesThrough(argument) : '0';
    }
    if (function.isVarArg())
      described.parameters.emplace_back("...");
  }
  return functions;
}

} // namespace tileproof
