// What the layout of a tile's memory reserves besides buffers.

#ifndef TILEPROOF_ELABORATE_TILES_ADDRESSES_H
#define TILEPROOF_ELABORATE_TILES_ADDRESSES_H

#include "Dialect/IR/TileOps.h"

namespace tileproof {

uint32_t stackBytes(aie::CoreOp core);

} // namespace tileproof

#endif
