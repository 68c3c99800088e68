#include "Exec/Native/BufferViews.h"

#include "Support/Wording.h"

#include "llvm/Support/ErrorHandling.h"

#include <sys/mman.h>
#include <unistd.h>

namespace tileproof {
namespace {

/// The tile's memory starts in the middle of a view.
constexpr size_t viewBytes = size_t{1} << 19;
/// Narrower accesses are not those of vectors.
constexpr uint32_t narrowestVector = 16;

std::vector<const Buffer *> coreBuffers(const Configuration &configuration) {
  std::vector<const Buffer *> buffers;
  for (const Buffer &buffer : configuration.buffers)
    if (configuration.device->kindOf(buffer.tile) == TileKind::Core)
      buffers.push_back(&buffer);
  return buffers;
}

/// Moves memory into a file, and shows that at its old place and at the others.
void share(std::byte *memory, size_t bytes, std::vector<std::byte *> places) {
  int file = memfd_create("tile", MFD_CLOEXEC);
  bool done =
      file >= 0 && write(file, memory, bytes) == static_cast<ssize_t>(bytes);
  places.push_back(memory);
  for (std::byte *place : places)
    done = done && mmap(place, bytes, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED;
  if (!done)
    llvm::report_bad_alloc_error("no room for the views of the buffers");
  close(file);
}

} // namespace

BufferViews::BufferViews(const Configuration &configuration, DataMemory &memory)
    : device(*configuration.device), viewed(coreBuffers(configuration)),
      views(viewed.size() * viewBytes), starts(configuration.buffers.size()) {
  std::map<Coord, std::vector<std::byte *>> places;
  std::byte *place = views.begin() + viewBytes / 2;
  for (const Buffer *buffer : viewed) {
    places[buffer->tile].push_back(place);
    starts[buffer - configuration.buffers.data()] = place + buffer->address;
    place += viewBytes;
  }
  for (const auto &[tile, each] : places)
    share(memory.memoryOf(tile), device.limits(tile).memoryBytes, each);
}

std::optional<BufferViews::Fault> BufferViews::check(const void *address,
                                                     uint64_t bytes,
                                                     uint32_t alignment,
                                                     bool writes) const {
  if (address < views.begin() || address >= views.end() || bytes == 0)
    return std::nullopt;
  size_t distance = static_cast<const std::byte *>(address) - views.begin();
  const Buffer &buffer = *viewed[distance / viewBytes];
  auto inTile = static_cast<int64_t>(distance % viewBytes - viewBytes / 2);
  int64_t offset = inTile - buffer.address;
  auto fault = [&](Rule rule, const std::string &why) {
    return Fault{rule,
                 cat(writes ? "writes " : "reads ", counted(bytes, "byte"),
                     " at byte ", offset, " of ", buffer.name, ", ", why),
                 &buffer};
  };
  if (offset < 0 || bytes > buffer.bytes || offset + bytes > buffer.bytes)
    return fault(writes ? Rule::KernelWritesOutside : Rule::KernelReadsOutside,
                 cat("which has ", counted(buffer.bytes, "byte")));

  // A compiler may put a buffer elsewhere than we did, so the start of one
  // counts as aligned unless no compiler would have chosen it.
  bool placedWell = buffer.address % device.limits(buffer.tile).alignment == 0;
  if (alignment < narrowestVector || bytes < narrowestVector ||
      inTile % alignment == 0 || (placedWell && offset % alignment == 0))
    return std::nullopt;
  return fault(Rule::KernelMisaligned,
               cat("an address that is not a multiple of ", alignment));
}

} // namespace tileproof
