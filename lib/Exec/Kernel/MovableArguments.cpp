#include "Exec/Kernel/MovableArguments.h"

#include "Exec/Kernel/AccessSites.h"
#include "Exec/Kernel/MemoryOperands.h"
#include "Sim/PendingCopies.h"

#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace tileproof {
namespace {

/// Loads and stores that may do so are preceded by a check.
bool mayReachAnyBuffer(const Instruction &instruction) {
  if (!instruction.mayReadOrWriteMemory() ||
      instruction.isLifetimeStartOrEnd() ||
      isa<LoadInst, StoreInst, MemIntrinsic, NoAliasScopeDeclInst>(instruction))
    return false;
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || !callee->getName().starts_with("tileproof"))
    return true;
  // The last argument of a check is the variable, if that is known.
  return callee->getName() == checks::access &&
         isa<ConstantPointerNull>(call->getArgOperand(call->arg_size() - 1));
}

} // namespace

SmallVector<unsigned> movableArguments(Function &quick) {
  if (any_of(instructions(quick), mayReachAnyBuffer))
    return {};
  std::vector<MemoryOperand> operands = memoryOperandsOf(quick);
  auto isWritten = [&](const Argument &argument) {
    return any_of(operands, [&](const MemoryOperand &operand) {
      return operand.writes &&
             mayPointInto(operand.address(), [&](const Value *object) {
               return object == &argument;
             });
    });
  };
  SmallVector<unsigned> movable;
  for (const Argument &argument : quick.args())
    if (argument.getType()->isPointerTy() &&
        !argument.hasPointeeInMemoryValueAttr() &&
        argument.getParamAlign().valueOrOne() <= SharedWords::alignment &&
        !isWritten(argument) &&
        !PointerMayBeCaptured(&argument, /*ReturnCaptures=*/true,
                              /*MaxUsesToExplore=*/UINT32_MAX))
      movable.push_back(argument.getArgNo());
  return movable;
}

} // namespace tileproof
