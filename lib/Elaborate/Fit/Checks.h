// The checks that need the whole device but no placement. Where a tile is not
// placed, each reports only what holds wherever it goes.

#ifndef TILEPROOF_ELABORATE_FIT_CHECKS_H
#define TILEPROOF_ELABORATE_FIT_CHECKS_H

#include "Diagnostics/Finding.h"
#include "Dialect/IR/TileOps.h"

namespace tileproof {

/// Reports each tile that needs more DMA channels than it has, with a note at
/// each of their users.
void countChannels(aie::DeviceOp device, FindingList &report);

/// Reports the fifos that ask for shared memory and cannot have it, and the
/// loops that release more objects than their core can hold.
void checkFifoUse(aie::DeviceOp device, FindingList &report);

/// Reports the tasks that take a descriptor which another task still has.
void checkTaskNumbers(aie::DeviceOp device, FindingList &report);

} // namespace tileproof

#endif
