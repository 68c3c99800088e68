// Fits what clang made for an ordinary program to the way that cores run it.

#ifndef TILEPROOF_EXEC_KERNEL_COREMODULE_H
#define TILEPROOF_EXEC_KERNEL_COREMODULE_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace tileproof {

/// Afterwards the module's functions extend their own narrow arguments and
/// rely on no alignment, it has no thread-local variable, and the new function
/// `initializer` runs its static constructors.
void adaptToCores(llvm::Module &module, llvm::StringRef initializer);

/// The chip's addresses wrap at 32 bits, so an unsigned index may lead
/// backwards. Makes it do so here, in a module that is not optimised: for each
/// difference, and with `everywhere` for every index.
void wrapIndices(llvm::Module &module, bool everywhere);

} // namespace tileproof

#endif
