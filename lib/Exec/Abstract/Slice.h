// The part of the cores' code that decides how they synchronise. `check` runs
// that alone, so a loop that only computes costs nothing.

#ifndef TILEPROOF_EXEC_ABSTRACT_SLICE_H
#define TILEPROOF_EXEC_ABSTRACT_SLICE_H

#include "Exec/Abstract/PostDominators.h"

namespace tileproof {

/// Memory that a core may use. The first are the configuration's buffers, in
/// their order; the rest are private to one core.
struct Store {
  uint64_t bytes = 0;
  /// Whether something in the slice reads it.
  bool watched = false;
  /// Whether it is known at the start, as zeros but for `initial`.
  bool startsKnown = true;
  std::vector<std::byte> initial = {};
};

class Slice {
public:
  explicit Slice(const Design &design);

  bool contains(mlir::Operation *op) const { return ops.contains(op); }
  bool contains(mlir::Value value) const { return values.contains(value); }
  /// Null if the ways out of the block never meet.
  mlir::Block *joinOf(mlir::Block *block) const { return joins.lookup(block); }

  /// The branches that decide whether a block runs.
  llvm::ArrayRef<mlir::Operation *> decidersOf(mlir::Block *block) const;
  /// Adds a value, and all that it depends on.
  void require(uint32_t core, mlir::Value value);
  /// Whether a memref may lie where some core waits for a change.
  bool isPolled(uint32_t core, mlir::Value memref);

  /// The stores that a memref of a core may lie in.
  llvm::SmallVector<uint32_t> storesOf(uint32_t core, mlir::Value memref);
  /// The stores that an op may write, and those of them that are watched.
  llvm::SmallVector<uint32_t> writes(uint32_t core, mlir::Operation *op);
  llvm::SmallVector<uint32_t> watchedWrites(uint32_t core, mlir::Operation *op);

  /// The calls in which a kernel may use a lock or a port, with what it may
  /// use.
  llvm::DenseMap<mlir::Operation *, std::string> opaqueCalls;
  /// Says that some kernels may use the cascade among themselves.
  std::optional<Finding> cascadeDoubt;
  std::vector<Store> stores;

private:
  struct Item {
    uint32_t core;
    mlir::Operation *op;
  };

  void seed(uint32_t core);
  void findOpaqueCalls(uint32_t core);
  void add(uint32_t core, mlir::Operation *op);
  void add(uint32_t core, mlir::Value value);
  void follow(Item item);
  void watch(uint32_t store);
  void close();
  uint32_t privateStore(uint32_t core, mlir::Operation *op);

  const Design &design;
  std::vector<LockId> openLocks;
  Joins joins;
  /// For each block, the branches that decide whether it runs.
  llvm::DenseMap<mlir::Block *, llvm::SmallVector<mlir::Operation *, 2>>
      deciders;
  llvm::DenseSet<mlir::Operation *> ops;
  llvm::DenseSet<mlir::Value> values;
  llvm::DenseSet<uint32_t> polled;
  std::vector<Item> pending;
  std::vector<std::pair<uint32_t, mlir::BlockArgument>> pendingArguments;
  /// By store; filled when the first is watched.
  std::optional<llvm::DenseMap<uint32_t, std::vector<Item>>> writers;
  llvm::DenseMap<std::pair<uint32_t, mlir::Operation *>, uint32_t>
      privateStores;
};

} // namespace tileproof

#endif
