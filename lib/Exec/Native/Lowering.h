// From an extracted core to object code, through MLIR's own lowerings.

#ifndef TILEPROOF_EXEC_NATIVE_LOWERING_H
#define TILEPROOF_EXEC_NATIVE_LOWERING_H

#include "Diagnostics/Finding.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace tileproof {

/// Uses the module up. Null, with a finding, if some op has no lowering.
std::unique_ptr<llvm::MemoryBuffer> compileCore(mlir::ModuleOp module,
                                                llvm::TargetMachine &machine,
                                                FindingList &report);

} // namespace tileproof

#endif
