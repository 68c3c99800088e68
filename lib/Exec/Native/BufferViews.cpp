#include "Exec/Native/BufferViews.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace tileproof {
namespace {

/// The tile's memory starts in the middle of a view.
constexpr size_t viewBytes = size_t{1} << 18;

std::vector<uint32_t> kernelBuffers(const Configuration &configuration) {
  std::set<Coord> tiles;
  for (const CoreOutline &core : configuration.cores)
    for (uint32_t window = 0; core.callsKernels && window < coreWindows;
         ++window)
      if (auto owner = configuration.device->coreWindowOwner(core.tile, window))
        tiles.insert(*owner);
  std::vector<uint32_t> buffers;
  for (auto [index, buffer] : llvm::enumerate(configuration.buffers))
    if (tiles.contains(buffer.tile))
      buffers.push_back(index);
  return buffers;
}

} // namespace

BufferViews::BufferViews(const Configuration &configuration, DataMemory &memory)
    : configuration(configuration), memory(memory),
      viewed(kernelBuffers(configuration)), views(viewed.size() * viewBytes) {
  for (const Buffer &buffer : configuration.buffers)
    starts.push_back(memory.addressOf(buffer));
  std::byte *place = views.begin() + viewBytes / 2;
  for (uint32_t index : viewed) {
    const Buffer &buffer = configuration.buffers[index];
    memory.showAlsoAt(buffer.tile, place);
    starts[index] = place + buffer.address;
    place += viewBytes;
    uint32_t widest = configuration.device->architecture->vectorAlignment;
    shapes.push_back((buffer.bytes * widest + buffer.address % widest) * 4 +
                     (buffer.isPinned ? 3 : 1));
  }
}

std::optional<BufferViews::Place>
BufferViews::locate(const void *address) const {
  if (address < views.begin() || address >= views.end())
    return std::nullopt;
  const auto *byte = static_cast<const std::byte *>(address);
  size_t view = (byte - views.begin()) / viewBytes;
  return Place{viewed[view], byte - starts[viewed[view]], shapes[view]};
}

std::byte *BufferViews::complete(uint32_t lowBits) const {
  auto distance = static_cast<uint32_t>(
      lowBits - reinterpret_cast<uintptr_t>(views.begin()));
  return distance < viewed.size() * viewBytes ? views.begin() + distance
                                              : nullptr;
}

std::byte *BufferViews::translate(Coord core, uint64_t address) const {
  const TargetModel &device = *configuration.device;
  uint64_t bytes = device.limits(core).memoryBytes;
  // The windows follow as many addresses that are no data memory.
  uint64_t window = address / bytes - coreWindows;
  std::optional<Coord> owner = window < coreWindows
                                   ? device.coreWindowOwner(core, window)
                                   : std::nullopt;
  if (!owner)
    return nullptr;
  for (uint32_t index : viewed)
    if (const Buffer &buffer = configuration.buffers[index];
        buffer.tile == owner && address % bytes - buffer.address < buffer.bytes)
      return starts[index] + (address % bytes - buffer.address);
  return memory.memoryOf(*owner) + address % bytes;
}

uint64_t BufferViews::ownAddress(Coord core) const {
  const TargetModel &device = *configuration.device;
  uint32_t window = 0;
  while (device.coreWindowOwner(core, window) != core)
    ++window;
  return uint64_t{coreWindows + window} * device.limits(core).memoryBytes;
}

} // namespace tileproof
