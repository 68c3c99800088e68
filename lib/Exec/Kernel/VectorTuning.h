// Two changes that make a kernel's vector code faster, and leave its results as
// they are.

#ifndef TILEPROOF_EXEC_KERNEL_VECTORTUNING_H
#define TILEPROOF_EXEC_KERNEL_VECTORTUNING_H

namespace llvm {
class Module;
} // namespace llvm

namespace tileproof {

/// Lets the optimiser follow the rounding and saturation modes, which any store
/// might otherwise change. A small function with a loop that takes a mode from
/// its caller gets a copy for the mode that cores start in. The module is
/// flattened and not optimised.
void specializeModes(llvm::Module &module);

/// Where a shuffle repeats 16 bytes of a loaded vector, loads those by
/// themselves: x86 then repeats them for nothing. The module is optimised.
void loadRepeatedBlocks(llvm::Module &module);

} // namespace tileproof

#endif
