// Gives a kernel the AIE API, and the words that its compilers know with no
// include.

#ifndef TILEPROOF_EXEC_KERNEL_PRELUDE_H
#define TILEPROOF_EXEC_KERNEL_PRELUDE_H

#include "Exec/Kernel/Clang.h"

namespace tileproof {

/// A kernel that compiles without the prelude is left so, as it may have its
/// own `bfloat16` or `add`. An error gives the cause alone.
llvm::Expected<ClangOutput> runWithPrelude(const ClangCommand &plain,
                                           const std::string &headers);

} // namespace tileproof

#endif
