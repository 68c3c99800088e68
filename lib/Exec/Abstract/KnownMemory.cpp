#include "Exec/Abstract/KnownMemory.h"

#include "Exec/Abstract/Slice.h"

namespace tileproof {

KnownMemory::KnownMemory(const Configuration &configuration,
                         std::span<const Store> stores)
    : configuration(configuration), contents(stores.size()),
      watchedBuffers(configuration.device->tileCount()) {
  for (uint32_t i = 0; i < stores.size(); ++i) {
    const Store &each = stores[i];
    if (!each.watched)
      continue;
    contents[i].assign(each.bytes, each.startsKnown ? Byte(0) : std::nullopt);
    for (size_t n = 0; n < std::min<size_t>(each.initial.size(), each.bytes);
         ++n)
      contents[i][n] = static_cast<uint8_t>(each.initial[n]);
    if (i < configuration.buffers.size())
      watchedBuffers[configuration.device->indexOf(
                         configuration.buffers[i].tile)]
          .push_back(i);
  }
}

std::optional<uint64_t> KnownMemory::load(int64_t pointer,
                                          unsigned bytes) const {
  auto [store, offset] = split(pointer);
  if (store >= contents.size() || offset + bytes > contents[store].size())
    return std::nullopt;
  uint64_t value = 0;
  for (unsigned i = 0; i < bytes; ++i) {
    const Byte &byte = contents[store][offset + i];
    if (!byte)
      return std::nullopt;
    value |= uint64_t{*byte} << 8 * i;
  }
  return value;
}

void KnownMemory::store(int64_t pointer, unsigned bytes,
                        std::optional<uint64_t> value) {
  auto [store, offset] = split(pointer);
  if (store >= contents.size() || offset + bytes > contents[store].size())
    return;
  for (unsigned i = 0; i < bytes; ++i)
    contents[store][offset + i] = value ? Byte(*value >> 8 * i) : std::nullopt;
}

void KnownMemory::describe(Snapshot &snapshot) const {
  for (const std::vector<Byte> &store : contents)
    for (const Byte &byte : store)
      snapshot.fixed(byte);
}

void KnownMemory::forget(uint32_t store) {
  std::ranges::fill(contents[store], std::nullopt);
}

template <typename Visit>
void KnownMemory::forEachByte(Coord tile, uint64_t address, uint64_t bytes,
                              Visit visit) {
  for (uint32_t index : watchedBuffers[configuration.device->indexOf(tile)]) {
    const Buffer &buffer = configuration.buffers[index];
    uint64_t end = std::min(address + bytes, buffer.address + buffer.bytes);
    for (uint64_t at = std::max<uint64_t>(address, buffer.address); at < end;
         ++at)
      visit(contents[index][at - buffer.address], at - address);
  }
}

// Only core tiles have watched buffers, and their DMAs see just the one tile.
void KnownMemory::overwritten(Coord tile, uint64_t address, uint64_t bytes) {
  forEachByte(tile, address, bytes, [](Byte &byte, uint64_t) { byte.reset(); });
}

std::optional<uint32_t> KnownMemory::read(Coord tile, uint32_t address) {
  uint32_t word = 0;
  uint32_t known = 0;
  forEachByte(tile, address, wordBytes, [&](Byte &byte, uint64_t index) {
    word |= uint32_t{byte.value_or(0)} << 8 * index;
    known += byte.has_value();
  });
  return known == wordBytes ? std::optional(word) : std::nullopt;
}

void KnownMemory::inherit(KnownMemory &before, bool ran) {
  usedTiles = before.usedTiles;
  if (ran)
    for (const Buffer &buffer : before.configuration.buffers)
      usedTiles.insert(buffer.tile);
  for (Coord tile : usedTiles)
    for (uint32_t index : watchedBuffers[configuration.device->indexOf(tile)]) {
      const Buffer &buffer = configuration.buffers[index];
      if (!buffer.initial.empty())
        continue;
      forget(index);
      before.forEachByte(
          tile, buffer.address, buffer.bytes,
          [&](Byte &byte, uint64_t at) { contents[index][at] = byte; });
    }
}

void KnownMemory::write(Coord tile, uint32_t address, uint32_t value,
                        uint32_t mask) {
  usedTiles.insert(tile);
  forEachByte(tile, address, wordBytes, [&](Byte &byte, uint64_t index) {
    auto changed = static_cast<uint8_t>(mask >> 8 * index);
    if (byte || changed == UINT8_MAX)
      byte = (byte.value_or(0) & ~changed) | (value >> 8 * index & changed);
  });
}

} // namespace tileproof
