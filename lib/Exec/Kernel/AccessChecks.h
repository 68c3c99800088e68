// Makes a kernel ask its core before it uses memory.

#ifndef TILEPROOF_EXEC_KERNEL_ACCESSCHECKS_H
#define TILEPROOF_EXEC_KERNEL_ACCESSCHECKS_H

#include "Exec/Kernel/KernelOptions.h"

#include "llvm/ADT/StringSet.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace tileproof {

/// The module has line tables and is not optimised. Each function that it
/// exports becomes a choice between two copies; AccessSites.h has the calls
/// that they make. Unless the options ask for checks, only addresses that are
/// made from integers are passed to the core, to be translated. `identity`
/// differs from kernel to kernel. Gives the names of the functions that have
/// two copies.
llvm::StringSet<> addAccessChecks(llvm::Module &module,
                                  llvm::TargetMachine &machine,
                                  const KernelOptions &options,
                                  const std::string &identity);

} // namespace tileproof

#endif
