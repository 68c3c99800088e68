// Small questions about types and tiles. They are safe on IR that is not yet
// verified.

#ifndef TILEPROOF_DIALECT_IR_QUERIES_H
#define TILEPROOF_DIALECT_IR_QUERIES_H

#include "Dialect/IR/Dialects.h"
#include "Target/SwitchPorts.h"

namespace tileproof::aie {

inline Direction directionOf(ChannelDir direction) {
  return direction == ChannelDir::S2MM ? Direction::S2MM : Direction::MM2S;
}

/// Nothing for the bundles that are outside the switch, such as PLIO.
std::optional<Bundle> bundleOf(WireBundle bundle);

/// The bits of a scalar, a vector or a block of floats; 0 for any other type.
uint64_t bitWidth(mlir::Type type);

/// The bytes that one element takes in memory, for a memref or for its element
/// type. Narrower types round up to a byte.
uint32_t elementBytes(mlir::Type type);

/// The bytes of a memref with a static shape.
uint64_t byteSize(mlir::MemRefType type);

/// The highest index that an access pattern reaches.
uint64_t lastIndex(llvm::ArrayRef<DimensionAttr> dimensions);

/// The chip of the device that is or holds `op`; null if there is none.
const TargetModel *targetOf(mlir::Operation *op);

/// The versions of mlir-aie that the design of `op` may be compiled with.
const Compilers &compilersOf(mlir::Operation *op);
/// The same, for those who read the design.
Compilers &compilersOf(mlir::MLIRContext *context);

/// What the text says about a tile, before placement.
struct TileInfo {
  const TargetModel *device = nullptr;
  TileKind kind = TileKind::Core;
  std::optional<int32_t> column;
  std::optional<int32_t> row;

  const TileLimits &limits() const {
    return device->architecture->limits(kind);
  }
  std::optional<Coord> coord() const {
    return column && row ? std::optional(Coord{*column, *row}) : std::nullopt;
  }
};

/// Nothing unless `tile` comes from a valid `aie.tile` or `aie.logical_tile`.
std::optional<TileInfo> tileInfo(mlir::Value tile);

} // namespace tileproof::aie

#endif
