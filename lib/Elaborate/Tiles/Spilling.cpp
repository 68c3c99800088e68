// A mem tile's objects that do not fit go to its neighbours, one by one.

#include "Elaborate/Steps.h"

namespace tileproof {
namespace {

/// The tile of each object, by its buffer.
struct Spill {
  std::map<uint32_t, Coord> tiles;
  /// The first object for which there was no room.
  std::optional<uint32_t> homeless;
};

Spill planSpill(const Elaboration &work, bool largestFirst) {
  const std::vector<Buffer> &buffers = work.configuration.buffers;
  std::map<Coord, uint64_t> used = work.bytesUsed;
  std::vector<uint32_t> order = work.spillable;
  for (uint32_t index : order)
    used[buffers[index].tile] -= buffers[index].bytes;
  if (largestFirst)
    llvm::sort(order, [&](uint32_t a, uint32_t b) {
      return std::pair(buffers[b].bytes, a) < std::pair(buffers[a].bytes, b);
    });
  Spill spill;
  for (uint32_t index : order) {
    const Buffer &object = buffers[index];
    auto [column, row] = object.tile;
    std::array<Coord, 3> places = {
        {object.tile, {column - 1, row}, {column + 1, row}}};
    if (largestFirst && used[places[2]] < used[places[1]])
      std::swap(places[1], places[2]);
    const Coord *place = llvm::find_if(places, [&](Coord tile) {
      return work.device.contains(tile) &&
             llvm::SaturatingAdd(used[tile], object.bytes) <=
                 work.device.limits(tile).memoryBytes;
    });
    if (place == places.end()) {
      spill.homeless = spill.homeless.value_or(index);
      place = places.begin();
    }
    spill.tiles[index] = *place;
    used[*place] += object.bytes;
  }
  return spill;
}

} // namespace

void spillObjects(Elaboration &work) {
  constexpr Feature feature = Feature::LargestObjectsFirst;
  std::vector<Buffer> &buffers = work.configuration.buffers;
  Spill spill = planSpill(work, work.compilers.has(feature));
  Spill older = work.compilers.isNamed() ? spill : planSpill(work, false);
  auto warn = [&](std::string_view when, uint32_t index) {
    const Buffer &object = buffers[index];
    work.report.add(refusedBySome(
        cat(when, firstVersionWith(feature)),
        {Rule::TileOverfull, object.at,
         cat("neither ", work.describe(object.tile), " nor a neighbour has ",
             object.bytes, " bytes left for an object of ", object.name)}));
  };
  if (spill.homeless && !older.homeless) {
    warn("since ", *spill.homeless);
    spill = older;
  } else if (older.homeless && !spill.homeless &&
             work.compilers.mayLack(feature)) {
    warn("before ", *older.homeless);
  }
  for (auto [index, tile] : spill.tiles) {
    work.bytesUsed[buffers[index].tile] -= buffers[index].bytes;
    work.bytesUsed[tile] += buffers[index].bytes;
    buffers[index].tile = tile;
  }
  work.spillable.clear();
}

} // namespace tileproof
