// Questions about a verified objectFIFO that need no placement.

#ifndef TILEPROOF_DIALECT_IR_FIFOQUERIES_H
#define TILEPROOF_DIALECT_IR_FIFOQUERIES_H

#include "Dialect/IR/FifoOps.h"

namespace tileproof::aie {

/// Whether an end, numbered as for `getDepth`, is a core's own stream port.
inline bool isStreamEnd(FifoOp fifo, unsigned end) {
  EndPortAttr port = fifo.getEndPort(end);
  return port && port.getBundle() == WireBundle::Core;
}

/// Whether nothing that the fifo itself asks for needs a DMA.
inline bool mayShareMemory(FifoOp fifo) {
  return fifo.getConsumerTiles().size() == 1 &&
         fifo.getTransportMode() != TransportMode::Dma &&
         !fifo.getRepeatCount() && !isStreamEnd(fifo, 0) &&
         !isStreamEnd(fifo, 1) && !fifo.getConsumerElemType() &&
         fifo.getDimensionsToStream().empty() &&
         fifo.getDimensionsFromStream(0).empty();
}

} // namespace tileproof::aie

#endif
