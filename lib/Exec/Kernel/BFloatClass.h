// clang 16 has no arithmetic on bfloat16, so tileproof/bfloat16.h gives it a
// class. This makes the class's code into what later compilers write.

#ifndef TILEPROOF_EXEC_KERNEL_BFLOATCLASS_H
#define TILEPROOF_EXEC_KERNEL_BFLOATCLASS_H

namespace llvm {
class Module;
} // namespace llvm

namespace tileproof {

/// The module is as clang made it. One without the class stays as it is.
void lowerBFloatClass(llvm::Module &module);

} // namespace tileproof

#endif
