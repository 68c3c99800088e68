// Several kernels at once. Finding one in the cache means reading all of its
// headers, so they are looked for while the caller does something else.

#ifndef TILEPROOF_EXEC_KERNEL_KERNELJOBS_H
#define TILEPROOF_EXEC_KERNEL_KERNELJOBS_H

#include "Exec/Kernel/KernelCompiler.h"

namespace tileproof {

struct KernelJob {
  std::string source;
  KernelOptions options;
  /// Null until it has been found or compiled.
  std::unique_ptr<Kernel> kernel = nullptr;
};

/// Takes those that are in the cache from there, and compiles none. The calling
/// thread runs `meanwhile` first.
void findKernels(llvm::MutableArrayRef<KernelJob> jobs,
                 llvm::function_ref<void()> meanwhile);

/// Compiles those that are still missing. An error is that of the first one
/// that fails.
llvm::Error compileKernels(llvm::MutableArrayRef<KernelJob> jobs);

} // namespace tileproof

#endif
