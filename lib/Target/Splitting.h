// How mlir-aie splits a sequence's transfer that no BD holds.

#ifndef TILEPROOF_TARGET_SPLITTING_H
#define TILEPROOF_TARGET_SPLITTING_H

#include "Target/BdLimits.h"

#include <optional>
#include <vector>

namespace tileproof {

/// The most pieces that a transfer is split into.
constexpr size_t mostPieces = 4096;

/// Transfers that each fit a BD. Run in turn, each once for every step of its
/// iteration, they move the elements of one such pass over `layout`, in its
/// order. Nothing if that takes more than `mostPieces`, or if the layout has
/// any other misfit than large sizes and strides.
std::optional<std::vector<Layout>> splitTransfer(const Layout &layout,
                                                 const TileLimits &limits);

/// What `findMisfits` gives, less what a contiguous run does not need.
llvm::SmallVector<Misfit, 0> findObstacles(const Layout &layout,
                                           const TileLimits &limits);

} // namespace tileproof

#endif
