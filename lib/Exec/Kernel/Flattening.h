// Brings a kernel's unoptimised code into the form in which its accesses can be
// told apart: those that the source makes, and no others.

#ifndef TILEPROOF_EXEC_KERNEL_FLATTENING_H
#define TILEPROOF_EXEC_KERNEL_FLATTENING_H

#include "llvm/IR/DebugLoc.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace tileproof {

/// Inlines the functions of the API's `headers` and of the system's, and the
/// kernel's own unless they are large, and keeps variables in registers. A
/// variable that `chess_storage` puts among the tile's registers becomes its
/// address.
void flatten(llvm::Module &module, llvm::TargetMachine &machine,
             llvm::StringRef headers);

} // namespace tileproof

#endif
