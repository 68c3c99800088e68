#include "Exec/Kernel/Postponement.h"

#include "Exec/Kernel/DebugInfo.h"
#include "Exec/Kernel/EmptyAssembly.h"
#include "Exec/Kernel/FunctionCopies.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace tileproof {
namespace {

constexpr StringLiteral postponedName = "tileproof.postponed";

bool fitsInWord(const Argument &argument) {
  Type *type = argument.getType();
  if (type->isPointerTy())
    return !argument.hasPointeeInMemoryValueAttr();
  return (type->isIntegerTy() || type->isFloatingPointTy()) &&
         type->getScalarSizeInBits() <= 64;
}

/// Such as `expf`.
bool isMathematical(const Function &function,
                    const TargetLibraryInfo &library) {
  LibFunc known{};
  return function.isDeclaration() && library.getLibFunc(function, known) &&
         function.getReturnType()->isFloatingPointTy() &&
         none_of(function.getFunctionType()->params(), IsaPred<PointerType>);
}

/// Its loads and stores are proved, or else it would call the core for a check.
bool onlyComputes(const Instruction &instruction,
                  const TargetLibraryInfo &library) {
  if (const auto *variable = dyn_cast<AllocaInst>(&instruction))
    return variable->isStaticAlloca();
  if (instruction.isIntDivRem())
    return isSafeToSpeculativelyExecute(&instruction);
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (!call)
    return !isa<UnreachableInst, IndirectBrInst>(instruction);
  if (isEmptyAssembly(instruction))
    return true;
  const Function *callee = call->getCalledFunction();
  return callee && (callee->isIntrinsic() ? callee->willReturn()
                                          : isMathematical(*callee, library));
}

/// The same with all that it calls. A second call of one function counts as a
/// recursion, which may overflow the stack.
bool onlyComputes(const Function &first, const TargetLibraryInfo &library) {
  SetVector<const Function *> reached;
  reached.insert(&first);
  for (size_t i = 0; i < reached.size(); ++i)
    for (const Instruction &instruction : instructions(*reached[i])) {
      const auto *call = dyn_cast<CallBase>(&instruction);
      const Function *callee = call ? call->getCalledFunction() : nullptr;
      if (callee && callee->hasLocalLinkage()
              ? !reached.insert(callee)
              : !onlyComputes(instruction, library))
        return false;
    }
  return true;
}

} // namespace

Constant *makePostponedCall(Function &quick, ArrayRef<unsigned> order) {
  IRBuilder<> builder(quick.getContext());
  if (!quick.getReturnType()->isVoidTy() || !all_of(quick.args(), fitsInWord))
    return ConstantPointerNull::get(builder.getPtrTy());
  Function *made = Function::Create(
      FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false),
      GlobalValue::InternalLinkage, postponedName, quick.getParent());
  builder.SetInsertPoint(BasicBlock::Create(quick.getContext(), "", made));
  SmallVector<Value *> arguments(order.size());
  for (auto [index, number] : enumerate(order)) {
    Type *type = quick.getArg(number)->getType();
    Value *slot = builder.CreateConstGEP1_64(builder.getInt64Ty(),
                                             made->getArg(0), index);
    arguments[number] =
        type->isPointerTy()
            ? builder.CreateLoad(type, slot)
            : builder.CreateBitCast(
                  builder.CreateTrunc(
                      builder.CreateLoad(builder.getInt64Ty(), slot),
                      builder.getIntNTy(type->getScalarSizeInBits())),
                  type);
  }
  callCopy(builder, quick, arguments);
  builder.CreateRetVoid();
  return made;
}

void dropUnsafePostponedCalls(Module &module) {
  TargetLibraryInfoImpl libraries(module.getTargetTriple());
  TargetLibraryInfo library(libraries);
  // A debugger must show each call in its core, and at its time.
  bool isDebugged = describesVariables(module);
  for (Function &function : make_early_inc_range(module))
    if (function.getName().starts_with(postponedName) &&
        (isDebugged || !onlyComputes(function, library))) {
      function.replaceAllUsesWith(Constant::getNullValue(function.getType()));
      function.eraseFromParent();
    }
}

} // namespace tileproof
