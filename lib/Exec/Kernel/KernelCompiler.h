// Compiles a user's C or C++ kernel to an object that cores can load.

#ifndef TILEPROOF_EXEC_KERNEL_KERNELCOMPILER_H
#define TILEPROOF_EXEC_KERNEL_KERNELCOMPILER_H

#include "Exec/Kernel/KernelOptions.h"
#include "Exec/Kernel/MemoryNeeds.h"
#include "Exec/Kernel/Signatures.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>
#include <vector>

namespace tileproof {

struct Kernel {
  /// The path that it was compiled from.
  std::string source;
  /// Load it once for each core, which so gets globals of its own. It has no
  /// thread-local variable, and registers nothing to run at exit.
  std::unique_ptr<llvm::MemoryBuffer> object;
  /// A `void()` function to call on each copy before any other. Every kernel
  /// has one, and no two kernels' have the same name.
  std::string initializer;
  /// What the object needs from elsewhere, C library functions included;
  /// sorted.
  std::vector<std::string> undefinedSymbols;
  /// Its functions and variables; sorted.
  std::vector<std::string> definedSymbols;
  std::vector<KernelFunction> functions;
  std::vector<MemoryNeed> memoryNeeds;
  /// Whole lines to show the user, cached or not; usually empty.
  std::string warnings;
  /// The files that the compiler read.
  std::vector<std::string> inputs;
  /// Whether the object has what a debugger needs to show variables.
  bool isDebuggable = false;
  bool fromCache = false;

  bool defines(llvm::StringRef symbol) const;
  bool needs(llvm::StringRef symbol) const;
  /// Null if there is no such symbol.
  const KernelFunction *findFunction(llvm::StringRef name) const;
  /// Whether a C++ function has this name, but lacks `extern "C"`.
  bool hasMangledFunction(llvm::StringRef name) const;
};

/// In the first of the kernels that has it; else null.
const KernelFunction *findFunction(llvm::ArrayRef<const Kernel *> kernels,
                                   llvm::StringRef name);

/// Takes the kernel from the cache, or else runs clang.
/// An error's message includes clang's diagnostics. Safe on several threads.
llvm::Expected<Kernel> compileKernel(const std::string &source,
                                     const KernelOptions &options);

} // namespace tileproof

#endif
