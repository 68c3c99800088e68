// Whether the two ends of an objectFIFO keep their objects in one memory, and
// so need no channels and no stream.

#ifndef TILEPROOF_ELABORATE_FIFOS_SHARING_H
#define TILEPROOF_ELABORATE_FIFOS_SHARING_H

#include "Diagnostics/Finding.h"
#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/Queries.h"
#include "Dialect/IR/TileOps.h"

namespace tileproof {

struct Sharing {
  enum Answer : uint8_t {
    Yes,
    /// It depends on where a tile is placed.
    Open,
    /// No memory is within reach of all its ends.
    OutOfReach,
    /// It is linked, or asks for what only a DMA does.
    NeedsDma,
  };

  Answer answer;
  /// Whose memory it is, if they share one.
  Coord tile = {};
};

class FifoSharing {
public:
  using Places = llvm::DenseMap<mlir::Value, Coord>;

  /// The device needs to have passed only its ops' own rules.
  explicit FifoSharing(aie::DeviceOp device);

  /// `places` has the logical tiles that have been placed.
  Sharing of(aie::FifoOp fifo, const Places &places = Places()) const;

  /// Reports the fifos that ask for a memory which they cannot have, wherever
  /// the tiles are placed.
  void reportRefused(FindingList &report) const;

private:
  struct Tile {
    mlir::Value value;
    /// Nothing if the tile is computed.
    std::optional<aie::TileInfo> info;
  };
  struct Facts {
    Tile producer;
    Tile consumer;
    bool linked = false;
    bool needsDma = false;
    aie::FifoAllocateOp allocate = {};
  };

  aie::DeviceOp device;
  llvm::DenseMap<mlir::Operation *, Facts> fifos;
};

} // namespace tileproof

#endif
