// The chips: where their tiles are, and which tile reaches which.

#ifndef TILEPROOF_TARGET_TARGETMODEL_H
#define TILEPROOF_TARGET_TARGETMODEL_H

#include "Target/Architecture.h"

#include <compare>
#include <optional>
#include <span>
#include <string>

namespace tileproof {

struct Coord {
  int32_t column = 0;
  int32_t row = 0;

  auto operator<=>(const Coord &) const = default;
};

/// Appends "(column, row)".
void appendText(std::string &text, Coord tile);

/// The fewest switch-to-switch hops between two tiles.
uint32_t distance(Coord from, Coord to);

/// A core sees memory and locks to its south, west, north and east, and a mem
/// tile's DMA to its west, in itself and to its east.
constexpr uint32_t coreWindows = 4;
constexpr uint32_t memTileWindows = 3;

struct TargetModel {
  std::string_view name;
  const Architecture *architecture = nullptr;
  int32_t columns = 0;
  /// Row 0 is the shim, then come the mem tiles, then the cores.
  int32_t rows = 0;
  int32_t memoryRows = 0;
  /// Bit c is set if the shim tile of column c has a DMA.
  uint64_t shimDmaColumns = 0;

  bool contains(Coord tile) const;
  TileKind kindOf(Coord tile) const;
  const TileLimits &limits(Coord tile) const {
    return architecture->limits(kindOf(tile));
  }

  /// Tiles are numbered from 0 to `tileCount()`.
  uint32_t tileCount() const { return columns * rows; }
  uint32_t indexOf(Coord tile) const { return tile.column * rows + tile.row; }
  Coord tileAt(uint32_t index) const;

  /// Whether the core of tile `core` reaches the memory and locks of `owner`.
  bool coreReaches(Coord core, Coord owner) const;

  /// The tile whose memory and locks a core has in its `window`-th range, of
  /// south, west, north and east.
  std::optional<Coord> coreWindowOwner(Coord core, uint32_t window) const;

  /// A DMA numbers memory and locks in windows, each as large as one tile's.
  /// Gives the window in which `dma` sees `owner`, if it does.
  std::optional<uint32_t> dmaWindow(Coord dma, Coord owner) const;
  /// The inverse of `dmaWindow`.
  std::optional<Coord> dmaWindowOwner(Coord dma, uint32_t window) const;
  /// The bytes in all the windows of a tile's DMA.
  uint64_t dmaBytes(Coord dma) const;
  /// "west" or "east" if a range of a DMA's addresses enters the window of a
  /// neighbour that the chip does not have, and else null.
  const char *missingNeighbour(Coord dma, uint64_t address,
                               uint64_t bytes) const;

  /// Where a core's cascade leads, if it is set to go east or else south. The
  /// first generation has no such setting.
  Coord cascadeSuccessor(Coord core, bool eastward) const;

  /// Whether the given channel of `tile` may run the given BD.
  bool channelMayUse(Coord tile, uint32_t channel, uint32_t descriptor) const;
};

std::span<const TargetModel> allTargetModels();
/// Looks a device up by its name in `aie.device`; null if there is none.
const TargetModel *findTargetModel(std::string_view name);

} // namespace tileproof

#endif
