// Chains of `aie.dma_bd` blocks, in a tile's DMA program or in a task.

#ifndef TILEPROOF_ELABORATE_DMA_CHAINS_H
#define TILEPROOF_ELABORATE_DMA_CHAINS_H

#include "Dialect/IR/DmaOps.h"
#include "Elaborate/Dma/Layout.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tileproof {

struct Chain {
  /// Each holds one BD.
  llvm::SmallVector<mlir::Block *> blocks;
  /// For a ring, which of them follows the last.
  std::optional<size_t> loopsTo;
};

/// Follows `aie.next_bd` from a block.
Chain chainFrom(mlir::Block *first);

aie::DmaBdOp descriptorOpIn(mlir::Block &block);

/// What the values in a BD's block stand for.
class ChainScope {
public:
  virtual ~ChainScope() = default;

  /// Gives nothing for a number that is not known, and marks it unsupported.
  virtual std::optional<int64_t> numberOf(mlir::OpFoldResult value,
                                          mlir::Operation *user) = 0;
  /// The value that a chain's argument stands for.
  virtual mlir::Value resolve(mlir::Value value) { return value; }
  /// The address of a memref that is no tile's buffer, if it is the host's.
  virtual std::optional<uint64_t> hostAddressOf(mlir::Value memref) = 0;

  /// In a task, a fourth dimension is the BD's iteration.
  bool inTask = false;
};

/// The BD of one block, but for its link to the next.
std::optional<BufferDescriptor> describeBlock(Elaboration &work,
                                              ChainScope &scope,
                                              const Port &channel,
                                              mlir::Block &block);

/// The same for a task's only block, whose BD the compiler may split.
std::optional<Pieces> describeOnlyBlock(Elaboration &work, ChainScope &scope,
                                        const Port &channel,
                                        mlir::Block &block);

/// Whether some of these numbers are known only when the host runs the
/// sequence, which is too late for the compiler to split anything.
bool comeFromHost(const Elaboration &work, mlir::ValueRange numbers);

std::optional<PacketHeader> headerOf(aie::PacketInfoAttr packet);

/// Reports a number of runs that no task can have.
bool checkRuns(Elaboration &work, int64_t runs, OpId at);

} // namespace tileproof

#endif
