// The API hides some values from the optimiser behind assembly with no code.

#ifndef TILEPROOF_EXEC_KERNEL_EMPTYASSEMBLY_H
#define TILEPROOF_EXEC_KERNEL_EMPTYASSEMBLY_H

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstrTypes.h"

namespace tileproof {

inline bool isEmptyAssembly(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call && call->isInlineAsm() &&
         llvm::cast<llvm::InlineAsm>(call->getCalledOperand())
             ->getAsmString()
             .empty();
}

} // namespace tileproof

#endif
