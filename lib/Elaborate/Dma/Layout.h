// From a transfer as designs write it, in elements, to a BD's fields.

#ifndef TILEPROOF_ELABORATE_DMA_LAYOUT_H
#define TILEPROOF_ELABORATE_DMA_LAYOUT_H

#include "Elaborate/Elaboration.h"
#include "Target/BdLimits.h"

namespace tileproof {

void addSteps(Layout &layout, llvm::ArrayRef<aie::DimensionAttr> dimensions);
/// Pads the innermost steps. False if there are too few of them.
bool pad(Layout &layout, llvm::ArrayRef<aie::PaddingAttr> paddings);

/// A BD for `channel` that applies the layout at `address`. Reports
/// whatever the tile's fields cannot hold, and then gives nothing.
std::optional<BufferDescriptor> describeTransfer(Elaboration &work,
                                                 const Port &channel,
                                                 uint64_t address,
                                                 const Layout &layout, OpId at);

/// A sequence's transfer as the compiler issues it.
struct Pieces {
  struct Piece {
    BufferDescriptor descriptor;
    int64_t runs = 1;
  };
  std::vector<Piece> each;
  /// The runs of the transfer as written that one pass over these stands for.
  int64_t runs = 1;
};

/// The same for a transfer `op` that the compiler splits if it is too large.
std::optional<Pieces> describePieces(Elaboration &work, const Port &channel,
                                     uint64_t address, const Layout &layout,
                                     mlir::Operation *op);

/// Reports a lock value that no request can carry.
bool checkLockValue(Elaboration &work, const LockUse &use, OpId at);

LockAction actionOf(aie::LockAction action);

} // namespace tileproof

#endif
