// The passes that write what the checker works out into a design. Each emits
// diagnostics for what stops it.

#ifndef TILEPROOF_TRANSFORMS_PASSES_PASSES_H
#define TILEPROOF_TRANSFORMS_PASSES_PASSES_H

#include "Elaborate/ResourceUsage.h"

namespace tileproof::opt {

/// Makes the passes known to the command line, MLIR's usual ones too.
void registerPasses();

/// Names the results of tiles, buffers and locks after what they are.
void registerValueNames(mlir::DialectRegistry &registry);

/// Replaces each `aie.logical_tile` by the `aie.tile` that it is placed on.
mlir::LogicalResult placeTiles(aie::DeviceOp device);

/// These two need the tiles placed.
mlir::LogicalResult lowerFifos(aie::DeviceOp device);
mlir::LogicalResult lowerTraces(aie::DeviceOp device);

/// Fails, and says why, unless the resource usage knows what the tiles hold.
mlir::LogicalResult require(const ResourceUsage &usage);

/// The device's `aie.tile` at a place, which is made if there is none.
mlir::Value tileAt(aie::DeviceOp device, Coord place);

} // namespace tileproof::opt

#endif
