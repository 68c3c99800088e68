// objectFIFOs, lowered as mlir-aie lowers them: to pools of buffers, their
// locks, rings of descriptors, and routes. docs/hardware-model.md has the
// rules.

#ifndef TILEPROOF_ELABORATE_FIFOS_H
#define TILEPROOF_ELABORATE_FIFOS_H

#include "Dialect/FifoOps.h"
#include "Elaborate/Elaboration.h"

#include <deque>

namespace tileproof {

class Fifos {
public:
  explicit Fifos(Elaboration &work) : work(work) {}

  /// Makes the pools with their locks, and takes channels. See FifoPools.cpp.
  void allocate();
  /// Once buffers have addresses, adds descriptors and routes. See
  /// FifoDmas.cpp.
  void program();

private:
  /// The part of each object of a pool that one pair of locks guards.
  struct Slice {
    uint32_t pool = 0;
    uint64_t offsetBytes = 0;
    uint64_t bytes = 0;
    /// How often each object is sent before it is free again.
    int32_t repeats = 1;
    std::vector<LockId> free = {};
    std::vector<LockId> full = {};
  };

  /// A fifo's producer, or one of its consumers.
  struct End {
    Coord tile;
    bool produces = false;
    uint32_t largestAcquire = 0;
    aie::FifoLinkOp link = {};
    /// What it fills or drains, in order. None on a shim or a core's port.
    std::vector<Slice> slices = {};
    /// Empty where the ends share memory.
    std::optional<Port> port = {};
  };

  struct Fifo {
    aie::FifoOp op;
    /// The producer is first.
    std::vector<End> ends = {};
    aie::FifoAllocateOp allocate = {};
    /// Whether the ends are joined by a stream.
    bool split = true;

    Cargo cargo(unsigned end) const;
  };

  /// An acquire or a release in a core.
  struct Access {
    mlir::Operation *op;
    Fifo *fifo;
    unsigned end;
  };

  void collect();
  void collectAccesses(aie::CoreOp core);
  /// The ends that a link joins, if they are on one tile.
  struct LinkEnds {
    std::vector<std::pair<Fifo *, unsigned>> inputs;
    std::vector<Fifo *> outputs;
  };
  std::optional<LinkEnds> endsOf(aie::FifoLinkOp link);

  std::optional<Coord> sharedTile(Fifo &fifo);
  Slice makePool(Fifo &fifo, unsigned end, Coord tile, int64_t objects);
  void addLocks(Slice &slice, Fifo &owner, Coord tile, bool startsFull);
  Coord homeFor(Coord tile, uint64_t bytes);
  void allocateEnd(Fifo &fifo, unsigned end);
  void allocateLink(aie::FifoLinkOp link);
  void takePort(Fifo &fifo, unsigned end);
  void exposeToCores();

  void programEnd(Fifo &fifo, unsigned end);
  std::optional<Descriptor> describeSlice(Fifo &fifo, unsigned end,
                                          const Slice &slice, uint32_t object);
  void route(Fifo &fifo);

  Elaboration &work;
  std::deque<Fifo> fifos;
  llvm::StringMap<Fifo *> byName;
  std::vector<Access> accesses;
  std::map<Coord, uint64_t> bytesUsed;
};

} // namespace tileproof

#endif
