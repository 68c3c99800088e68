// Sorts the loops of a core's blocks by how they end.

#ifndef TILEPROOF_ELABORATE_CORES_LOOPS_H
#define TILEPROOF_ELABORATE_CORES_LOOPS_H

#include "Elaborate/Design.h"

namespace tileproof {

/// The branches of a core that hand control to the array.
struct LoopBranches {
  /// Repeat some loop, and so yield when the core has run for long.
  llvm::DenseSet<mlir::Operation *> latches;
  /// Enter, and repeat, a loop that only reads memory until it changes.
  llvm::DenseSet<mlir::Operation *> pollEntries;
  llvm::DenseSet<mlir::Operation *> polls;
};

/// Cuts the exit of each loop that counts so far that it is meant to be
/// endless, and fills in what `code` says about branches.
LoopBranches classifyLoops(CoreCode &code);

} // namespace tileproof

#endif
