// Each buffer gets a range of addresses of its own onto its tile's memory, so
// that a pointer tells which buffer it came from, also after it has run into
// the next.

#ifndef TILEPROOF_EXEC_NATIVE_BUFFERVIEWS_H
#define TILEPROOF_EXEC_NATIVE_BUFFERVIEWS_H

#include "Exec/Native/DataMemory.h"

namespace tileproof {

class BufferViews {
public:
  /// A byte that may lie before the buffer's start or after its end.
  struct Place {
    uint32_t buffer;
    int64_t offset;
    /// The same for buffers that are alike in size and alignment, and not zero.
    uint64_t shape;
  };

  /// Only the tiles that kernels reach get views.
  BufferViews(const Configuration &configuration, DataMemory &memory);

  /// Indexed as the buffers are.
  const std::vector<std::byte *> &addresses() const { return starts; }

  /// Nothing for an address that is in no view.
  std::optional<Place> locate(const void *address) const;
  /// The address in a view that has these as its low bits, or else null.
  std::byte *complete(uint32_t lowBits) const;
  /// Where a core finds an address of the chip's, in a view if it is a
  /// buffer's. Null if it has no memory there.
  std::byte *translate(Coord core, uint64_t address) const;
  /// The first of those that is in its own tile.
  uint64_t ownAddress(Coord core) const;

private:
  const Configuration &configuration;
  DataMemory &memory;
  /// The buffer of each view, in their order.
  std::vector<uint32_t> viewed;
  Mapping views;
  std::vector<std::byte *> starts;
  /// By view.
  std::vector<uint64_t> shapes;
};

} // namespace tileproof

#endif
