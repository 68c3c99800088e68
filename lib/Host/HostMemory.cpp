#include "Host/HostMemory.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>

namespace tileproof {

/// Left free before each allocation, so that an overrun does not look valid.
constexpr uint64_t gapBytes = 256;

void HostMemory::reset(Memory &next, const std::set<Coord> &inUse) {
  tiles = &next;
  touched.insert(inUse.begin(), inUse.end());
  for (Coord tile : std::set(touched))
    if (tile.row != 0)
      std::ranges::fill(bytesOf(tile), std::byte{0});
}

std::span<std::byte> HostMemory::bytesOf(Coord tile) {
  uint64_t bytes = device.limits(tile).memoryBytes;
  Place place = reach(tile, *device.dmaWindow(tile, tile) * bytes, bytes);
  return {place.backing->data + place.offset, bytes};
}

std::optional<uint64_t> HostMemory::allocate(uint64_t bytes) {
  uint64_t start = llvm::alignTo(end + gapBytes, gapBytes);
  if (bytes > HostAddress::maxArgumentBytes ||
      start + bytes > HostAddress::maxArgumentBytes)
    return std::nullopt;
  end = start + bytes;
  Block &block = blocks[start];
  block.size = bytes;
  block.bytes.resize(bytes);
  return start;
}

HostMemory::Blocks::iterator HostMemory::blockAt(uint64_t address) {
  auto after = blocks.upper_bound(address);
  return after == blocks.begin() ? blocks.end() : std::prev(after);
}

std::optional<std::span<std::byte>> HostMemory::find(uint64_t address,
                                                     uint64_t bytes) {
  auto found = blockAt(address);
  if (found == blocks.end() ||
      llvm::SaturatingAdd(address - found->first, bytes) > found->second.size)
    return std::nullopt;
  return std::span(found->second.bytes).subspan(address - found->first, bytes);
}

Place HostMemory::reach(Coord tile, uint64_t address, uint64_t bytes) {
  if (tile.row != 0) {
    touched.insert(tile);
    return tiles->reach(tile, address, bytes);
  }
  auto found = blockAt(address);
  if (found == blocks.end() || address - found->first >= found->second.size)
    return {};
  auto &[start, block] = *found;
  block.bytes.resize(std::max(block.bytes.size(), address - start + bytes));
  block.backing.data = block.bytes.data();
  return {&block.backing, address - start};
}

void HostMemory::write(Coord tile, uint32_t address, uint32_t value,
                       uint32_t mask) {
  touched.insert(tile);
  tiles->write(tile, address, value, mask);
}

} // namespace tileproof
