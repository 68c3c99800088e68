// For checked runs: each buffer gets a range of addresses of its own onto its
// tile's memory, so that a pointer tells which buffer it came from, also after
// it has run into the next.

#ifndef TILEPROOF_EXEC_NATIVE_BUFFERVIEWS_H
#define TILEPROOF_EXEC_NATIVE_BUFFERVIEWS_H

#include "Diagnostics/Finding.h"
#include "Exec/Native/DataMemory.h"

namespace tileproof {

class BufferViews {
public:
  /// What is wrong with an access, worded to follow the kernel's line.
  struct Fault {
    Rule rule;
    std::string what;
    const Buffer *buffer;
  };

  BufferViews(const Configuration &configuration, DataMemory &memory);

  /// Indexed as the buffers are; null for those that no core can reach.
  const std::vector<std::byte *> &addresses() const { return starts; }

  /// Nothing for an access that is sound, or that is not to a tile's memory.
  std::optional<Fault> check(const void *address, uint64_t bytes,
                             uint32_t alignment, bool writes) const;

private:
  const TargetModel &device;
  /// One for each view, in their order.
  std::vector<const Buffer *> viewed;
  Mapping views;
  std::vector<std::byte *> starts;
};

} // namespace tileproof

#endif
