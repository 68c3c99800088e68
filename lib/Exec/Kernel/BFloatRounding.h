// The chip has one conversion to bfloat16, the vector unit's, and scalars go
// through it too.

#ifndef TILEPROOF_EXEC_KERNEL_BFLOATROUNDING_H
#define TILEPROOF_EXEC_KERNEL_BFLOATROUNDING_H

namespace llvm {
class Module;
} // namespace llvm

namespace tileproof {

/// Makes each cast to bfloat16, and each sum, product and quotient of that
/// type, round as the core's mode says and give no subnormal number. A scalar
/// that turns out to be constant rounds to nearest, as any compiler folds it.
void roundBFloatsByMode(llvm::Module &module);

} // namespace tileproof

#endif
