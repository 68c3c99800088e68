// Which of a kernel's functions can be called later than the core calls them.

#ifndef TILEPROOF_EXEC_KERNEL_POSTPONEMENT_H
#define TILEPROOF_EXEC_KERNEL_POSTPONEMENT_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Constant;
class Function;
class Module;
} // namespace llvm

namespace tileproof {

/// Makes `FunctionSite::postponed` for the quick copy of a function. `order`
/// has the numbers of all its arguments, as they stand in the list. Gives a
/// null pointer if it has a result, or an argument that does not fit in a word.
llvm::Constant *makePostponedCall(llvm::Function &quick,
                                  llvm::ArrayRef<unsigned> order);

/// Puts null pointers for those that may do anything but compute and return:
/// call the core or another kernel, print, or crash. The module is optimised,
/// and has all its calls of the core.
void dropUnsafePostponedCalls(llvm::Module &module);

} // namespace tileproof

#endif
