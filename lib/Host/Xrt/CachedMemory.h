// A buffer as the NPU sees it and as the host does, whose caches the NPU cannot
// see. A sync makes the two agree, in lines of 64 bytes. Where one is missing,
// the fault is reported, and each side then gets the newest data, as it mostly
// does on the chip.

#ifndef TILEPROOF_HOST_XRT_CACHEDMEMORY_H
#define TILEPROOF_HOST_XRT_CACHEDMEMORY_H

#include "Exec/Native/Mapping.h"
#include "Host/Xrt/PageTraps.h"
#include "Host/Xrt/Reporter.h"
#include "Host/XrtLibrary/Npu.h"

namespace tileproof::npu {

/// Which transfer has written some bytes.
struct Writer {
  OpId at;
  uint32_t argument = 0;
  /// Where that argument starts in the memory.
  size_t base = 0;
};

class CachedMemory final : public Memory, private TrapOwner {
public:
  /// `own` is the program's memory, or null. Throws `std::bad_alloc`.
  CachedMemory(Reporter &reporter, size_t bytes, void *own);
  CachedMemory(const CachedMemory &) = delete;
  ~CachedMemory() override;

  std::byte *map() override;
  uint64_t address() const override;
  void sync(size_t offset, size_t count) override;
  void read(size_t offset, std::span<std::byte> to) override;
  void write(size_t offset, std::span<const std::byte> from) override;

  // The rest is for a dispatch, which holds the reporter's lock. Its ranges may
  // pass the end.

  /// What the NPU sees, up to the end of the last page.
  std::span<std::byte> forNpu() { return {device.begin(), device.end()}; }
  size_t size() const { return bytes; }
  /// Whether the host has a way to what the NPU writes, or has taken it.
  bool isSeenByHost() const { return isMapped || isRead; }
  /// The finding is told once that is so.
  void tellWhenSeen(Finding finding) { unseen.add(std::move(finding)); }

  /// Before the NPU uses a range. Each gives the first byte there that the host
  /// has written and not synced.
  std::optional<size_t> npuReads(size_t offset, size_t count);
  std::optional<size_t> npuWrites(size_t offset, size_t count,
                                  const Writer &writer);
  /// Closes to the host what the NPU has written. Gives the writer of a page
  /// that the host had filled with zeros and not synced, which no comparison
  /// shows.
  std::optional<Writer> endDispatch(const Turn &turn = {});

private:
  enum class Line : uint8_t { NeverSynced, Synced, WrittenByNpu };
  struct Page {
    bool isClosed = false;
    /// In this dispatch.
    bool isTouched = false;
    bool hasHostWrites = false;
    bool wasZeroed = false;
    bool isWritten = false;
    Writer writer = {};
    /// The run in which the writer has written.
    Turn turn = {};
  };

  bool trapped(size_t offset, bool isWrite) override;
  /// Before the host's access to a range.
  void hostUses(size_t offset, size_t count, bool reads);
  void reportEarlySync(size_t offset, size_t count);
  void touch(size_t page);
  std::optional<size_t> takeHostWrites(size_t offset, size_t count);
  std::span<Line> linesOf(size_t page);
  /// Calls `visit(offset, count, line)` for each run of like lines.
  void forEachRun(size_t offset, size_t count, auto visit);
  void setClosed(size_t first, size_t last, bool isClosed);
  /// Closes those pages that have what the NPU wrote.
  void closeWritten(size_t first, size_t last);
  /// Gives the host what the NPU wrote in a page.
  void deliver(size_t page);

  Reporter &reporter;
  const size_t bytes;
  Mapping device;
  std::optional<Mapping> ownHost;
  std::byte *host;
  std::vector<Line> lines;
  std::vector<Page> pages;
  std::vector<size_t> touched;
  FindingList unseen;
  bool isMapped = false;
  bool isRead = false;
  /// Whether a page's first write can be seen, even if it changes nothing.
  bool showsFirstWrites = false;
};

} // namespace tileproof::npu

#endif
