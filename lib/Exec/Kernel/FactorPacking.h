// Packs the factors of matrix products, as a BLAS does. The chip multiplies
// its numbers as they lie in memory, but the host must first widen and shuffle
// them, and a kernel reads each block of a matrix many times.

#ifndef TILEPROOF_EXEC_KERNEL_FACTORPACKING_H
#define TILEPROOF_EXEC_KERNEL_FACTORPACKING_H

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace tileproof {

/// For optimised code. Where every trip of a loop works out the same factors in
/// its inner loops, works them out once before it, into a table on the stack.
/// If the loop may write what they are made from, the function first compares
/// its pointers, and has a copy without tables for those that overlap.
void packFactors(llvm::Module &module, llvm::TargetMachine &machine);

} // namespace tileproof

#endif
