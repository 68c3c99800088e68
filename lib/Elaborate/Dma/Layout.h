// From a transfer as designs write it, in elements, to a descriptor's fields.

#ifndef TILEPROOF_ELABORATE_DMA_LAYOUT_H
#define TILEPROOF_ELABORATE_DMA_LAYOUT_H

#include "Elaborate/Elaboration.h"

namespace tileproof {

struct Layout {
  struct Step {
    int64_t size = 1;
    int64_t stride = 1;
    int64_t padBefore = 0;
    int64_t padAfter = 0;
  };

  int64_t elementBytes = wordBytes;
  int64_t offset = 0;
  int64_t length = 0;
  /// Outermost first; none for a linear transfer.
  llvm::SmallVector<Step, maxDimensions> steps = {};
  /// Where successive runs start.
  Step iteration = {};
  int64_t firstIteration = 0;
  /// Whether the host adds to the offset a number that is not known.
  bool offsetOpen = false;

  void addSteps(llvm::ArrayRef<aie::DimensionAttr> dimensions);
  /// Pads the innermost steps. False if there are too few of them.
  bool pad(llvm::ArrayRef<aie::PaddingAttr> paddings);
};

/// A descriptor for `channel` that applies the layout at `address`. Reports
/// whatever the tile's fields cannot hold, and then gives nothing.
std::optional<BufferDescriptor>
describeTransfer(Elaboration &work, const Port &channel, uint64_t address,
                 const Layout &layout, Position at);

/// Reports a lock value that no request can carry.
bool checkLockValue(Elaboration &work, const LockUse &use, Position at);

LockAction actionOf(aie::LockAction action);

} // namespace tileproof

#endif
