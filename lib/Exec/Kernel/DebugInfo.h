// What the flags -g and -O0 ask of a kernel's code.

#ifndef TILEPROOF_EXEC_KERNEL_DEBUGINFO_H
#define TILEPROOF_EXEC_KERNEL_DEBUGINFO_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace tileproof {

/// Whether it describes its variables, and not only its lines.
bool describesVariables(const llvm::Module &module);
/// Whether it does, and was compiled without optimisation.
bool isForStepping(const llvm::Module &module);

/// Lets the functions of the API's `headers` and of the system's be inlined and
/// simplified as they usually are, so that findings still name the author's
/// lines.
void optimizeOnlyLibraries(llvm::Module &module, llvm::StringRef headers);

/// Adds the variables `tileproof_column` and `tileproof_row`, which tell a
/// debugger whose copy of the kernel it has stopped in.
void addCoreVariables(llvm::Module &module);

} // namespace tileproof

#endif
