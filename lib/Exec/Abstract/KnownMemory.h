// The bytes that decide where cores go, each of them known or unknown. What a
// DMA brings is unknown.

#ifndef TILEPROOF_EXEC_ABSTRACT_KNOWNMEMORY_H
#define TILEPROOF_EXEC_ABSTRACT_KNOWNMEMORY_H

#include "Sim/Configuration.h"
#include "Sim/Memory.h"

#include <set>
#include <span>

namespace tileproof {

struct Store;

class KnownMemory final : public Memory {
public:
  KnownMemory(const Configuration &configuration,
              std::span<const Store> stores);

  /// How a core points into a store.
  static int64_t pointerTo(uint32_t store) { return int64_t{store} << 32; }

  /// The store, and the offset in it.
  static std::pair<uint64_t, uint64_t> split(int64_t pointer) {
    return {static_cast<uint64_t>(pointer) >> 32,
            static_cast<uint32_t>(pointer)};
  }

  /// Up to eight bytes. Outside a store, nothing is known or changed.
  std::optional<uint64_t> load(int64_t pointer, unsigned bytes) const;
  void store(int64_t pointer, unsigned bytes, std::optional<uint64_t> value);
  void forget(uint32_t store);

  Place reach(Coord, uint64_t, uint64_t) override { return {}; }
  void overwritten(Coord tile, uint64_t address, uint64_t bytes) override;
  bool heedsOverwrites(Coord tile) const override {
    return !watchedBuffers[configuration.device->indexOf(tile)].empty();
  }
  void write(Coord tile, uint32_t address, uint32_t value,
             uint32_t mask) override;
  std::optional<uint32_t> read(Coord tile, uint32_t address) override;
  bool holdsData() const override { return false; }
  void describe(Snapshot &snapshot) const override;

  /// For a configuration that is loaded over another: buffers with no
  /// initial value hold what was left where they are.
  void inherit(KnownMemory &before, bool ran);

private:
  using Byte = std::optional<uint8_t>;

  /// Calls `visit(byte, index)` for each watched byte in a range of a tile.
  template <typename Visit>
  void forEachByte(Coord tile, uint64_t address, uint64_t bytes, Visit visit);

  const Configuration &configuration;
  /// By store; empty unless it is watched.
  std::vector<std::vector<Byte>> contents;
  /// The tiles that the host or an earlier configuration may have written.
  std::set<Coord> usedTiles;
  /// By tile.
  std::vector<std::vector<uint32_t>> watchedBuffers;
};

} // namespace tileproof

#endif
