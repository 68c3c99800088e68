// The addresses at which a kernel's instructions read and write.

#ifndef TILEPROOF_EXEC_KERNEL_MEMORYOPERANDS_H
#define TILEPROOF_EXEC_KERNEL_MEMORYOPERANDS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Instruction.h"

#include <vector>

namespace tileproof {

struct MemoryOperand {
  llvm::Instruction *instruction;
  unsigned number;
  llvm::Value *bytes;
  uint64_t alignment;
  bool writes;

  llvm::Value *address() const { return instruction->getOperand(number); }
};

/// Those of its loads, stores, copies and fills.
std::vector<MemoryOperand> memoryOperandsOf(llvm::Function &function);

/// Whether any object that the address may come from passes the test.
bool mayPointInto(const llvm::Value *address,
                  llvm::function_ref<bool(const llvm::Value *)> test);

} // namespace tileproof

#endif
