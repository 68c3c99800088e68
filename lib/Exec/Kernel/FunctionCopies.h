// Further copies of a kernel's function, and the calls that lead to them.

#ifndef TILEPROOF_EXEC_KERNEL_FUNCTIONCOPIES_H
#define TILEPROOF_EXEC_KERNEL_FUNCTIONCOPIES_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace tileproof {

/// The copy is internal, and is never inlined.
llvm::Function *makeCopy(llvm::Function &function,
                         llvm::ValueToValueMapTy &copies);
llvm::Function *makeCopy(llvm::Function &function);

/// Passes the arguments as the copy takes them. Gives null if it has no result.
llvm::Value *callCopy(llvm::IRBuilder<> &builder, llvm::Function &copy,
                      llvm::ArrayRef<llvm::Value *> arguments);

/// Ends the builder's function with what its copy gives for the same arguments.
void returnFromCopy(llvm::IRBuilder<> &builder, llvm::Function &copy);

} // namespace tileproof

#endif
