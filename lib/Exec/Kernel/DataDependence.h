// Which of a function's accesses are made at the same places whenever it is
// called with the same arguments. Those need checking in one call only.

#ifndef TILEPROOF_EXEC_KERNEL_DATADEPENDENCE_H
#define TILEPROOF_EXEC_KERNEL_DATADEPENDENCE_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/PostDominators.h"

namespace tileproof {

class DataDependence {
public:
  /// Memory holds data, and so do these arguments.
  DataDependence(const llvm::Function &function,
                 const llvm::PostDominatorTree &tree,
                 llvm::ArrayRef<const llvm::Argument *> data);

  bool dependsOnData(const llvm::Value *value) const {
    return values.contains(value);
  }
  /// Whether data decides if a block runs, or how often.
  bool runsByData(const llvm::BasicBlock *block) const {
    return blocks.contains(block);
  }

private:
  bool holdsData(const llvm::Value *pointer) const;
  void fill(const llvm::Value *pointer);
  void branch(const llvm::BasicBlock &block);
  void visit(const llvm::Instruction &instruction);

  const llvm::PostDominatorTree &tree;
  llvm::DenseSet<const llvm::Value *> values;
  llvm::DenseSet<const llvm::BasicBlock *> blocks;
  /// The local variables that may hold data.
  llvm::DenseSet<const llvm::Value *> variables;
};

} // namespace tileproof

#endif
