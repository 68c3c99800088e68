// The memory that a host program's shim DMAs reach, in front of the tiles' own.

#ifndef TILEPROOF_HOST_HOSTMEMORY_H
#define TILEPROOF_HOST_HOSTMEMORY_H

#include "Sim/Memory.h"

#include <map>
#include <set>

namespace tileproof {

class HostMemory final : public Memory {
public:
  explicit HostMemory(const TargetModel &device) : device(device) {}

  /// Takes the tiles' memories, and zeroes those that may have been written.
  void reset(Memory &next, const std::set<Coord> &inUse);
  /// The tile must have a memory.
  std::span<std::byte> bytesOf(Coord tile);

  /// Gives the device's address of so many zeros, if there is room.
  std::optional<uint64_t> allocate(uint64_t bytes);
  /// Nothing unless the range is within one allocation.
  std::optional<std::span<std::byte>> find(uint64_t address, uint64_t bytes);

  Place reach(Coord tile, uint64_t address, uint64_t bytes) override;
  void overwritten(Coord, uint64_t, uint64_t) override {}
  void write(Coord tile, uint32_t address, uint32_t value,
             uint32_t mask) override;
  std::optional<uint32_t> read(Coord tile, uint32_t address) override {
    return tiles->read(tile, address);
  }
  bool holdsData() const override { return true; }

private:
  /// An allocation, or the larger range that a stray transfer has made of it.
  struct Block {
    uint64_t size = 0;
    std::vector<std::byte> bytes = {};
    Backing backing = {};
  };
  using Blocks = std::map<uint64_t, Block>;

  /// The one that starts at the address, or nearest below it.
  Blocks::iterator blockAt(uint64_t address);

  const TargetModel &device;
  Memory *tiles = nullptr;
  std::set<Coord> touched;
  Blocks blocks;
  uint64_t end = 0;
};

} // namespace tileproof

#endif
