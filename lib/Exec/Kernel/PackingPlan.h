// Finds the factors of products that every trip of a loop works out alike.

#ifndef TILEPROOF_EXEC_KERNEL_PACKINGPLAN_H
#define TILEPROOF_EXEC_KERNEL_PACKINGPLAN_H

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Alignment.h"

namespace llvm {
class BasicBlock;
class Instruction;
class Loop;
class Value;
} // namespace llvm

namespace tileproof {

/// That of a register of AVX2.
constexpr llvm::Align factorAlignment = llvm::Align::Constant<32>();

/// Its first two operands are the factors.
bool isProductStep(const llvm::Instruction &instruction);
uint64_t packedBytesOf(const llvm::Instruction &factor);

/// The bytes that some accesses span, from an argument or a global.
struct PointerExtent {
  llvm::Value *base;
  int64_t begin;
  int64_t end;
};

/// What is read and what is written, in pairs that must not overlap.
class DisjointExtents {
public:
  /// Widens the pair with the same bases, if there is one.
  void add(const PointerExtent &read, const PointerExtent &written);
  void add(const DisjointExtents &others);

  bool empty() const { return all.empty(); }
  auto pairs() const { return all.values(); }

private:
  llvm::MapVector<std::pair<llvm::Value *, llvm::Value *>,
                  std::pair<PointerExtent, PointerExtent>>
      all;
};

/// What can be packed before one loop. The loop has one entry, leaves only at
/// its latch, and has no effect but its stores.
struct Packing {
  llvm::Loop *loop;
  llvm::MapVector<llvm::BasicBlock *,
                  llvm::SmallSetVector<llvm::Instruction *, 16>>
      factors = {};
  /// For all that one trip works out.
  uint64_t bytes = 0;
  DisjointExtents conditions = {};
};

/// For the outermost loop that has any factors which fit in `room` bytes.
std::optional<Packing> findPacking(llvm::Function &function,
                                   llvm::FunctionAnalysisManager &analyses,
                                   uint64_t room);

} // namespace tileproof

#endif
