// Orders the steps of matrix products of floats for a host with few registers.

#ifndef TILEPROOF_EXEC_KERNEL_PRODUCTORDER_H
#define TILEPROOF_EXEC_KERNEL_PRODUCTORDER_H

namespace llvm {
class Instruction;
class Module;
class ShuffleVectorInst;
} // namespace llvm

namespace tileproof {

/// A step adds one number times a row to a sum. This gives the shuffle that
/// spreads its number over a register, and null for any other instruction.
llvm::ShuffleVectorInst *spreadOf(llvm::Instruction &instruction);

/// For optimised code. The sums take their steps in turn, as many as the
/// registers hold, so that they use a shared factor together. Each number is
/// spread over its register by a load. No result changes, as each sum keeps its
/// own order.
void interleaveProducts(llvm::Module &module);

} // namespace tileproof

#endif
