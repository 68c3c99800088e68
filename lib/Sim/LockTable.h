// One item for each lock that a device can have.

#ifndef TILEPROOF_SIM_LOCKTABLE_H
#define TILEPROOF_SIM_LOCKTABLE_H

#include "Sim/Port.h"

#include <vector>

namespace tileproof {

/// Tiles mostly use their first few locks. Without gaps between the tiles,
/// those would all compete for the same few places in the processor's cache.
template <typename Item>
class LockTable {
public:
  explicit LockTable(uint32_t tiles = 0)
      : items(placeOf(tiles * lockIdsPerTile)) {}

  Item &operator[](LockId lock) { return items[placeOf(lock)]; }
  const Item &operator[](LockId lock) const { return items[placeOf(lock)]; }
  /// The gaps' items are among them, and stay as they were made.
  std::vector<Item> &all() { return items; }

private:
  static constexpr size_t gap = 7;

  static size_t placeOf(LockId lock) {
    return lock + lock / lockIdsPerTile * gap;
  }

  std::vector<Item> items;
};

} // namespace tileproof

#endif
