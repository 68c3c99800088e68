// Pools of objects, their locks, and the rings of BDs that fill and
// drain them. objectFIFOs and `aie.objectfifo.pool` both come to these.

#ifndef TILEPROOF_ELABORATE_DMA_RINGS_H
#define TILEPROOF_ELABORATE_DMA_RINGS_H

#include "Elaborate/Elaboration.h"

namespace tileproof {

/// The part of each object of a pool that one pair of locks guards.
struct PoolSlice {
  uint32_t pool = 0;
  uint64_t offsetBytes = 0;
  uint64_t bytes = 0;
  /// How often each object is sent before it is free again.
  int32_t repeats = 1;
  std::vector<LockId> free = {};
  std::vector<LockId> full = {};
  /// If the objects lie one after another in a single buffer, how many of them
  /// a sender's pattern spans; else 0.
  uint32_t window = 0;
};

/// Gives the whole of each object. `symbol` starts the buffers' names, and
/// `initial` may be null. A mem tile's objects are left to `spillObjects`.
PoolSlice addPool(Elaboration &work, Pool pool, const std::string &symbol,
                  int64_t objects, mlir::ArrayAttr initial);

/// `symbol` starts the locks' names, and `number` is the slice's in its pool.
void addLocks(Elaboration &work, PoolSlice &slice, Coord tile,
              const std::string &symbol, unsigned number, bool startsFull);

struct Ring {
  Port channel;
  PayloadInfo payload;
  /// What it moves of each object, in order.
  std::vector<PoolSlice> slices;
  /// Each has an entry for each slice, or one for all, or none.
  std::vector<llvm::ArrayRef<aie::DimensionAttr>> dimensions = {};
  std::vector<llvm::ArrayRef<aie::PaddingAttr>> paddings = {};
  uint32_t padWord = 0;
  /// What each BD moves, if not its slice.
  std::optional<uint64_t> bytes = {};
  /// How often it goes over the pool; empty for ever.
  std::optional<int64_t> passes = {};
  /// Objects take these headers in turn.
  std::vector<PacketHeader> headers = {};
  /// The fifo or the endpoint that it is for.
  mlir::Operation *op = nullptr;
};

/// Adds the BDs and the tasks to the configuration's set-up. Where rings share
/// a sending channel, or ask for it, their cores push each object's BD instead.
void programRings(Elaboration &work, llvm::ArrayRef<Ring> rings);

} // namespace tileproof

#endif
