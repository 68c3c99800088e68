// Passes a call's values as the chip does. Its linker compares no types:
// pointers go to the pointer registers in their order, scalars to the general
// registers as their bits, and what is left goes to the stack.

#ifndef TILEPROOF_EXEC_NATIVE_CALLINGCONVENTION_H
#define TILEPROOF_EXEC_NATIVE_CALLINGCONVENTION_H

#include "Exec/Kernel/KernelCompiler.h"

#include "mlir/IR/BuiltinOps.h"

namespace tileproof {

/// What a function receives from a call.
struct CallPlan {
  /// Each is graver than the one before.
  enum Fit : uint8_t {
    Agrees,
    /// The types differ, but the kernel gets whole values that were passed.
    Works,
    /// The kernel or its caller uses bits that the other did not mean for it.
    Breaks,
    /// A vector or a struct travels, and we cannot tell where.
    Unknown,
  };

  Fit fit = Agrees;
  /// The reason for the fit, unless it is `Agrees`.
  std::string why;
  /// For each parameter, the operand that arrives there, if one does.
  std::vector<std::optional<unsigned>> sources;
};

CallPlan planCall(mlir::FunctionType declared, const KernelFunction &function);

/// Rewrites an extracted core's calls of these kernels, so that the host's
/// convention delivers what the chip's would.
void adaptCalls(mlir::ModuleOp core, llvm::ArrayRef<const Kernel *> kernels);

} // namespace tileproof

#endif
