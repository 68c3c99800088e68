#include "Exec/Native/DataMemory.h"

#include <algorithm>
#include <cstring>

namespace tileproof {

void DataMemory::load(const Configuration &configuration) {
  for (const Buffer &buffer : configuration.buffers)
    std::copy_n(buffer.initial.begin(),
                std::min<size_t>(buffer.initial.size(), buffer.bytes),
                addressOf(buffer));
}

Place DataMemory::windowsOf(Coord tile) {
  size_t bytes = device.limits(tile).memoryBytes;
  if (device.kindOf(tile) != TileKind::Memory)
    return {&banks.try_emplace(tile, bytes, true).first->second.backing, 0};
  Bank &row =
      banks.try_emplace({0, tile.row}, bytes * (device.columns + 2), false)
          .first->second;
  return {&row.backing, tile.column * bytes};
}

std::byte *DataMemory::memoryOf(Coord tile) {
  Place windows = windowsOf(tile);
  return windows.backing->data + windows.offset +
         size_t{*device.dmaWindow(tile, tile)} *
             device.limits(tile).memoryBytes;
}

PendingCopies &DataMemory::allowPending(const Buffer &buffer, std::byte *view) {
  return lazyBuffers
      .try_emplace({buffer.tile, buffer.address + buffer.bytes},
                   LazyBuffer{buffer.address, {view}})
      .first->second.copies;
}

void DataMemory::finishPending() {
  for (auto &[end, buffer] : lazyBuffers)
    buffer.copies.finish();
}

Place DataMemory::reach(Coord tile, uint64_t address, uint64_t bytes) {
  if (device.kindOf(tile) != TileKind::Shim) {
    if (auto next = lazyBuffers.upper_bound({tile, address});
        next != lazyBuffers.end() && next->first.first == tile)
      if (LazyBuffer &lazy = next->second; lazy.address <= address)
        return {&lazy.view, address - lazy.address, {}, &lazy.copies};
    Place place = windowsOf(tile);
    place.offset += address;
    place.isStable = !lazyBuffers.empty();
    return place;
  }
  std::optional<uint32_t> number = HostAddress::argumentOf(address);
  if (!number || *number >= arguments.size())
    return {};
  return arguments.reach(*number, HostAddress::offsetOf(address), bytes);
}

void DataMemory::write(Coord tile, uint32_t address, uint32_t value,
                       uint32_t mask) {
  uint32_t word = (*read(tile, address) & ~mask) | (value & mask);
  std::memcpy(memoryOf(tile) + address, &word, wordBytes);
}

std::optional<uint32_t> DataMemory::read(Coord tile, uint32_t address) {
  finishPending();
  uint32_t word = 0;
  std::memcpy(&word, memoryOf(tile) + address, wordBytes);
  return word;
}

} // namespace tileproof
