// Which of a kernel's pointers could as well point to a copy of their data.

#ifndef TILEPROOF_EXEC_KERNEL_MOVABLEARGUMENTS_H
#define TILEPROOF_EXEC_KERNEL_MOVABLEARGUMENTS_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Function;
} // namespace llvm

namespace tileproof {

/// The numbers of the pointers that the quick copy of a function only reads
/// through, without a check and without a look at their addresses. There are
/// none if it may reach a buffer in another way than by its arguments.
llvm::SmallVector<unsigned> movableArguments(llvm::Function &quick);

} // namespace tileproof

#endif
