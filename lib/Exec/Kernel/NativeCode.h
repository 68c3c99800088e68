// Turns LLVM IR into object code for the machine that tileproof runs on.

#ifndef TILEPROOF_EXEC_KERNEL_NATIVECODE_H
#define TILEPROOF_EXEC_KERNEL_NATIVECODE_H

#include "llvm/IR/PassManager.h"
#include "llvm/Support/CodeGen.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>

namespace llvm {
class Module;
class PassBuilder;
class TargetMachine;
} // namespace llvm

namespace tileproof {

/// Makes position-independent code for this processor, and never fuses a
/// multiplication with an addition. One machine serves one thread at a time.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createHostMachine(llvm::CodeGenOptLevel level = llvm::CodeGenOptLevel::Default);

/// Gives a kernel's functions the tuning of `machine`, and takes away the
/// features of the processor that only an older LLVM knew.
void adoptFeatures(llvm::Module &module, const llvm::TargetMachine &machine);

/// Differs between hosts that cannot share code.
std::string describeHost();

/// Runs the passes that `choose` gives.
void runPasses(
    llvm::Module &module, llvm::TargetMachine &machine,
    llvm::function_ref<llvm::ModulePassManager(llvm::PassBuilder &)> choose);

/// Gives the module the machine's triple and data layout, and runs LLVM's
/// pipeline for the machine's level, vectorisers included.
void optimizeModule(llvm::Module &module, llvm::TargetMachine &machine);

/// Compiles the module, which is of no use afterwards. The object needs nothing
/// but the C and C++ libraries and what the module itself declares.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
emitObject(llvm::Module &module, llvm::TargetMachine &machine);

} // namespace tileproof

#endif
