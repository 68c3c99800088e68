// objectFIFOs, lowered as mlir-aie lowers them: to pools of buffers, their
// locks, rings of BDs, and routes. docs/hardware-model.md has the
// rules.

#ifndef TILEPROOF_ELABORATE_FIFOS_FIFOS_H
#define TILEPROOF_ELABORATE_FIFOS_FIFOS_H

#include "Dialect/IR/FifoOps.h"
#include "Elaborate/Dma/Rings.h"

#include <deque>

namespace tileproof {

class Fifos {
public:
  explicit Fifos(Elaboration &work) : work(work) {}

  /// Makes the pools with their locks, and takes channels. See FifoPools.cpp
  /// and FifoLinks.cpp.
  void allocate();
  /// Once buffers have addresses, adds routes and plans rings. See
  /// FifoDmas.cpp.
  void program(std::vector<Ring> &rings);

private:
  /// A fifo's producer, or one of its consumers.
  struct End {
    Coord tile;
    bool produces = false;
    uint32_t largestAcquire = 0;
    aie::FifoLinkOp link = {};
    /// What it fills or drains, in order. None on a shim or a core's port.
    std::vector<PoolSlice> slices = {};
    /// Empty where the ends share memory.
    std::optional<Port> port = {};
    /// In a time-shared link, the end whose channel it uses, or the headers
    /// that this one's objects take in turn.
    const End *shares = nullptr;
    std::vector<PacketHeader> headers = {};
    aie::FifoExternalBuffersOp externals = {};
    /// Whether a core acquires it in a loop that the compiler may unroll.
    bool isUnrolled = false;
  };

  struct Fifo {
    aie::FifoOp op;
    /// The producer is first.
    std::vector<End> ends = {};
    aie::FifoAllocateOp allocate = {};
    /// Whether the ends are joined by a stream.
    bool split = true;

    std::optional<PacketHeader> packet = {};

    int32_t repeats() {
      return static_cast<int32_t>(op.getRepeatCount().value_or(1));
    }
    /// The ops' rules have made sure that there is one.
    End &endOn(Coord tile, bool produces);
    PayloadInfo payload(unsigned end) const;
    /// What the names of an end's buffers and locks start with.
    std::string symbol(unsigned end) const;
  };

  /// An acquire or a release in a core.
  struct Access {
    mlir::Operation *op;
    Fifo *fifo;
    unsigned end;
  };

  void collect();
  void collectAccesses(aie::CoreOp core);
  /// The ends that a link joins.
  struct LinkEnds {
    std::vector<std::pair<Fifo *, unsigned>> inputs;
    std::vector<Fifo *> outputs;
  };
  LinkEnds endsOf(aie::FifoLinkOp link);

  PoolSlice makePool(Fifo &fifo, unsigned end, Coord tile, int64_t objects);
  void guard(PoolSlice &slice, Fifo &owner, unsigned end, Coord tile,
             bool startsFull, unsigned number = 0);
  void allocateExternal(Fifo &fifo, unsigned index);
  void allocateEnd(Fifo &fifo, unsigned index);
  void allocateLink(aie::FifoLinkOp link);
  void allocateTimeShared(const LinkEnds &ends);
  /// False if the output's pattern stays within one object.
  bool allocateWindows(Fifo &input, unsigned end, Fifo &output);
  /// Gives each stream a packet id, as `--packet-sw-objFifos` asks.
  void sendAllAsPackets();
  void takePorts();
  void takePort(Fifo &fifo, unsigned index);
  void exposeToCores();

  /// How often an end's chain goes over its pool; empty for ever.
  std::optional<int64_t> passesOf(Fifo &fifo, unsigned index);
  void programEnd(Fifo &fifo, unsigned index, std::vector<Ring> &rings);
  void route(Fifo &fifo);

  Elaboration &work;
  std::deque<Fifo> fifos;
  llvm::StringMap<Fifo *> byName;
  std::vector<Access> accesses;
  std::set<Port> plioPorts;
};

} // namespace tileproof

#endif
