#include "Target/TargetModel.h"

#include "Support/Wording.h"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>

namespace tileproof {
namespace {

constexpr uint64_t everyColumn = ~uint64_t{0};

constexpr uint64_t columnSet(std::initializer_list<unsigned> columns) {
  uint64_t set = 0;
  for (unsigned column : columns)
    set |= uint64_t{1} << column;
  return set;
}

constexpr auto devices = std::to_array<TargetModel>({
    {"xcvc1902", &aie1, 50, 9, 0,
     columnSet({2, 3, 6, 7, 10, 11, 18, 19, 26, 27, 34, 35, 42, 43, 46, 47})},
    {"xcve2302", &aie2, 17, 4, 1, columnSet({2, 3, 6, 7, 10, 11})},
    {"xcve2802", &aie2, 38, 11, 2,
     columnSet({2, 3, 6, 7, 14, 15, 22, 23, 30, 31, 34, 35})},
    {"npu1", &aie2, 4, 6, 1, everyColumn},
    {"npu1_1col", &aie2, 1, 6, 1, everyColumn},
    {"npu1_2col", &aie2, 2, 6, 1, everyColumn},
    {"npu1_3col", &aie2, 3, 6, 1, everyColumn},
    {"npu2", &aie2p, 8, 6, 1, everyColumn},
    {"npu2_1col", &aie2p, 1, 6, 1, everyColumn},
    {"npu2_2col", &aie2p, 2, 6, 1, everyColumn},
    {"npu2_3col", &aie2p, 3, 6, 1, everyColumn},
    {"npu2_4col", &aie2p, 4, 6, 1, everyColumn},
    {"npu2_5col", &aie2p, 5, 6, 1, everyColumn},
    {"npu2_6col", &aie2p, 6, 6, 1, everyColumn},
    {"npu2_7col", &aie2p, 7, 6, 1, everyColumn},
});

} // namespace

void appendText(std::string &text, Coord tile) {
  text += cat("(", tile.column, ", ", tile.row, ")");
}

uint32_t distance(Coord from, Coord to) {
  return std::abs(from.column - to.column) + std::abs(from.row - to.row);
}

bool TargetModel::contains(Coord tile) const {
  return tile.column >= 0 && tile.column < columns && tile.row >= 0 &&
         tile.row < rows;
}

TileKind TargetModel::kindOf(Coord tile) const {
  if (tile.row > memoryRows)
    return TileKind::Core;
  if (tile.row > 0)
    return TileKind::Memory;
  return (shimDmaColumns >> tile.column & 1) != 0 ? TileKind::Shim
                                                  : TileKind::BareShim;
}

Coord TargetModel::tileAt(uint32_t index) const {
  auto number = static_cast<int32_t>(index);
  return {number / rows, number % rows};
}

std::optional<Coord> TargetModel::coreWindowOwner(Coord core,
                                                  uint32_t window) const {
  int32_t shift = architecture->alternatingRows && core.row % 2 == 0 ? 1 : 0;
  const std::array<Coord, coreWindows> owners = {
      {{core.column, core.row - 1},
       {core.column - 1 + shift, core.row},
       {core.column, core.row + 1},
       {core.column + shift, core.row}}};
  if (window >= coreWindows || !contains(owners[window]) ||
      kindOf(owners[window]) != TileKind::Core)
    return std::nullopt;
  return owners[window];
}

bool TargetModel::coreReaches(Coord core, Coord owner) const {
  for (uint32_t window = 0; window < coreWindows; ++window)
    if (coreWindowOwner(core, window) == owner)
      return kindOf(core) == TileKind::Core;
  return false;
}

std::optional<uint32_t> TargetModel::dmaWindow(Coord dma, Coord owner) const {
  if (kindOf(dma) != TileKind::Memory)
    return dma == owner ? std::optional<uint32_t>(0) : std::nullopt;
  if (dma.row != owner.row || distance(dma, owner) > 1)
    return std::nullopt;
  return owner.column - dma.column + 1;
}

std::optional<Coord> TargetModel::dmaWindowOwner(Coord dma,
                                                 uint32_t window) const {
  if (kindOf(dma) != TileKind::Memory)
    return window == 0 ? std::optional(dma) : std::nullopt;
  if (window >= memTileWindows)
    return std::nullopt;
  Coord owner = {dma.column + static_cast<int32_t>(window) - 1, dma.row};
  return contains(owner) ? std::optional(owner) : std::nullopt;
}

uint64_t TargetModel::dmaBytes(Coord dma) const {
  return uint64_t{limits(dma).memoryBytes} *
         (kindOf(dma) == TileKind::Memory ? memTileWindows : 1);
}

const char *TargetModel::missingNeighbour(Coord dma, uint64_t address,
                                          uint64_t bytes) const {
  if (kindOf(dma) != TileKind::Memory || bytes == 0)
    return nullptr;
  uint64_t window = limits(dma).memoryBytes;
  // The chip of npu1 has a column west of its first usable one.
  if (dma.column == 0 && address < window && !name.starts_with("npu1"))
    return "west";
  // The chip goes on beside a device that is only some of its columns.
  if (dma.column == columns - 1 && address + bytes > 2 * window &&
      !name.ends_with("col"))
    return "east";
  return nullptr;
}

Coord TargetModel::cascadeSuccessor(Coord core, bool eastward) const {
  if (architecture->alternatingRows)
    return {core.column + (core.row % 2 == 1 ? 1 : -1), core.row};
  return eastward ? Coord{core.column + 1, core.row}
                  : Coord{core.column, core.row - 1};
}

bool TargetModel::channelMayUse(Coord tile, uint32_t channel,
                                uint32_t descriptor) const {
  const TileLimits &has = limits(tile);
  return descriptor < has.descriptors &&
         descriptor / (has.descriptors / has.descriptorGroups) ==
             channel % has.descriptorGroups;
}

std::span<const TargetModel> allTargetModels() { return devices; }

const TargetModel *findTargetModel(std::string_view name) {
  const auto *found = std::ranges::find(devices, name, &TargetModel::name);
  return found == devices.end() ? nullptr : found;
}

} // namespace tileproof
