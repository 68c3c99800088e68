#include "Exec/Kernel/MemoryOperands.h"

#include "Exec/Kernel/KernelOptions.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace tileproof {

std::vector<MemoryOperand> memoryOperandsOf(Function &function) {
  std::vector<MemoryOperand> all;
  auto add = [&](Instruction &instruction, unsigned number, Value *bytes,
                 MaybeAlign alignment, bool writes) {
    auto *size = dyn_cast<ConstantInt>(bytes);
    uint64_t needed = alignment.valueOrOne().value();
    bool isVector = size && size->getZExtValue() >= narrowestVectorBytes &&
                    needed >= narrowestVectorBytes;
    all.push_back({&instruction, number, bytes, isVector ? needed : 1, writes});
  };
  for (Instruction &instruction : instructions(function)) {
    if (bool writes = isa<StoreInst>(instruction);
        writes || isa<LoadInst>(instruction))
      add(instruction, writes ? 1 : 0,
          ConstantInt::get(Type::getInt64Ty(function.getContext()),
                           function.getDataLayout().getTypeStoreSize(
                               getLoadStoreType(&instruction))),
          getLoadStoreAlignment(&instruction), writes);
    if (auto *copy = dyn_cast<MemTransferInst>(&instruction))
      add(instruction, 1, copy->getLength(), copy->getSourceAlign(), false);
    if (auto *fill = dyn_cast<MemIntrinsic>(&instruction))
      add(instruction, 0, fill->getLength(), fill->getDestAlign(), true);
  }
  return all;
}

bool mayPointInto(const Value *address,
                  function_ref<bool(const Value *)> test) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  return any_of(objects, test);
}

} // namespace tileproof
