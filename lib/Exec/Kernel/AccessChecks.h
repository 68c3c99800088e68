// Makes a kernel tell its core of every access that may be to a buffer.

#ifndef TILEPROOF_EXEC_KERNEL_ACCESSCHECKS_H
#define TILEPROOF_EXEC_KERNEL_ACCESSCHECKS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace tileproof {

/// Puts a call of `tileproofAccess` before each. The module has line tables and
/// is not optimised. An access inside the API's `headers` or the system's
/// counts as one of the line that called them.
void addAccessChecks(llvm::Module &module, llvm::StringRef headers);

} // namespace tileproof

#endif
