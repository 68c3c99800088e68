// Compiles several kernels at once.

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

/// An error is that of the first one
/// that fails.
llvm::Error compileKernels(llvm::MutableArrayRef<KernelJob> jobs);

} // namespace tileproof

#endif
