#include "Host/Xrt/CachedMemory.h"

#include "Host/Xrt/CallSite.h"
#include "Support/Wording.h"

#include <sys/mman.h>

namespace tileproof::npu {

constexpr size_t lineBytes = 64;
constexpr size_t linesPerPage = pageBytes / lineBytes;

/// At least one page.
static size_t inWholePages(size_t bytes) {
  if (bytes > SIZE_MAX / 2)
    throw std::bad_alloc();
  return llvm::alignTo(std::max<size_t>(bytes, 1), pageBytes);
}

CachedMemory::CachedMemory(Reporter &reporter, size_t bytes, void *own)
    : reporter(reporter), bytes(bytes), device(inWholePages(bytes)),
      host(static_cast<std::byte *>(own)),
      lines(llvm::divideCeil(bytes, lineBytes),
            own ? Line::Synced : Line::NeverSynced),
      pages(llvm::divideCeil(bytes, pageBytes)) {
  if (own) {
    // Nothing says whether its old contents are still in the caches.
    std::copy_n(host, bytes, forNpu().data());
    map();
    return;
  }
  host = ownHost.emplace(inWholePages(bytes)).begin();
  // A huge page would be written as a whole, and so is memory that is locked.
  madvise(host, inWholePages(bytes), MADV_NOHUGEPAGE);
  showsFirstWrites = !hasBeenWritten(host);
}

CachedMemory::~CachedMemory() {
  std::scoped_lock lock(reporter.mutex);
  if (!isMapped)
    return;
  if (!ownHost)
    hostUses(0, bytes, /*reads=*/false);
  stopTrapping({host, bytes});
}

std::byte *CachedMemory::map() {
  std::scoped_lock lock(reporter.mutex);
  if (!std::exchange(isMapped, true)) {
    startTrapping({host, pages.size() * pageBytes}, *this);
    closeWritten(0, pages.size());
    reporter.tell(std::exchange(unseen, {}), "the program maps that buffer");
  }
  return host;
}

uint64_t CachedMemory::address() const {
  return reinterpret_cast<uintptr_t>(device.begin());
}

std::span<CachedMemory::Line> CachedMemory::linesOf(size_t page) {
  size_t first = page * linesPerPage;
  return std::span(lines).subspan(first,
                                  std::min(linesPerPage, lines.size() - first));
}

void CachedMemory::forEachRun(size_t offset, size_t count, auto visit) {
  Line *end = lines.data() +
              llvm::divideCeil(std::min(offset + count, bytes), lineBytes);
  for (Line *first = lines.data() + offset / lineBytes;
       count > 0 && first < end;) {
    Line state = *first;
    Line *last =
        std::find_if(first, end, [&](Line each) { return each != state; });
    size_t from = (first - lines.data()) * lineBytes;
    visit(from,
          std::min<size_t>((last - lines.data()) * lineBytes, bytes) - from,
          std::span(first, last));
    first = last;
  }
}

void CachedMemory::setClosed(size_t first, size_t last, bool isClosed) {
  auto range = std::span(pages).subspan(first, last - first);
  if (llvm::all_of(range,
                   [&](const Page &page) { return page.isClosed == isClosed; }))
    return;
  bool isDone = mprotect(host + first * pageBytes, range.size() * pageBytes,
                         isClosed ? PROT_NONE : PROT_READ | PROT_WRITE) == 0;
  for (Page &page : range)
    page.isClosed = isDone ? isClosed : page.isClosed;
}

void CachedMemory::closeWritten(size_t first, size_t last) {
  if (!isMapped)
    return;
  // The rest of the program's last page is not ours to close.
  size_t closable = ownHost ? pages.size() : bytes / pageBytes;
  if (!canTrap)
    closable = 0;
  auto isWritten = [&](size_t page) {
    return llvm::is_contained(linesOf(page), Line::WrittenByNpu);
  };
  for (size_t page = first; page < last;) {
    size_t end = page;
    while (end < std::min(last, closable) && isWritten(end))
      ++end;
    setClosed(page, end, true);
    // A write of the host's that went unseen would be lost at the next sync.
    for (end = std::max(end, page + 1); page < end; ++page)
      if (!pages[page].isClosed)
        deliver(page);
  }
}

void CachedMemory::deliver(size_t page) {
  setClosed(page, page + 1, false);
  forEachRun(page * pageBytes, pageBytes,
             [&](size_t from, size_t count, std::span<Line> run) {
               if (run.front() != Line::WrittenByNpu)
                 return;
               std::copy_n(forNpu().data() + from, count, host + from);
               std::ranges::fill(run, Line::Synced);
             });
}

void CachedMemory::reportEarlySync(size_t offset, size_t count) {
  const Writer *writer = nullptr;
  forEachRun(offset, count,
             [&](size_t from, size_t length, std::span<Line> run) {
               if (run.front() != Line::WrittenByNpu)
                 return;
               for (size_t page = from / pageBytes;
                    !writer && page * pageBytes < from + length; ++page)
                 if (!pages[page].turn.isAwaited())
                   writer = &pages[page].writer;
             });
  if (!writer)
    return;
  FindingList found;
  Finding &finding =
      found.add(Rule::SyncMissing, writer->at,
                cat("this transfer writes argument ", writer->argument,
                    ", and the host syncs that buffer before it has waited for "
                    "the run, so it may get the old contents"));
  finding.note({}, "call wait() on the run before the sync");
  // The program may have slept for long enough, or be polling.
  finding.severity = Severity::Warning;
  reporter.finishAndTell(std::move(found), "the host syncs it");
}

void CachedMemory::sync(size_t offset, size_t count) {
  if (count == 0)
    return;
  std::scoped_lock lock(reporter.mutex);
  reportEarlySync(offset, count);
  size_t first = offset / pageBytes;
  size_t last = llvm::divideCeil(offset + count, pageBytes);
  setClosed(first, last, false);
  forEachRun(offset, count,
             [&](size_t from, size_t length, std::span<Line> run) {
               if (run.front() == Line::WrittenByNpu)
                 std::copy_n(forNpu().data() + from, length, host + from);
               else
                 std::copy_n(host + from, length, forNpu().data() + from);
               std::ranges::fill(run, Line::Synced);
             });
  closeWritten(first, first + 1);
  closeWritten(last - 1, last);
}

void CachedMemory::hostUses(size_t offset, size_t count, bool reads) {
  std::optional<size_t> stale;
  forEachRun(offset, count, [&](size_t from, size_t, std::span<Line> run) {
    if (!stale && run.front() == Line::WrittenByNpu)
      stale = std::max(from, offset);
  });
  if (stale && reads) {
    const Writer &writer = pages[*stale / pageBytes].writer;
    FindingList found;
    found
        .add(Rule::SyncMissing, writer.at,
             cat("this transfer writes byte ",
                 *stale - std::min(*stale, writer.base), " of argument ",
                 writer.argument,
                 ", and the host reads it with no sync, so it may get the old "
                 "contents"))
        .note({}, "call sync(XCL_BO_SYNC_BO_FROM_DEVICE) on that buffer after "
                  "the wait");
    reporter.finishAndTell(std::move(found),
                           isInterpreted() ? "the host reads it after its call"
                                           : "the host reads it");
  }
  for (size_t page = offset / pageBytes; page * pageBytes < offset + count;
       ++page)
    deliver(page);
}

bool CachedMemory::trapped(size_t offset, bool isWrite) {
  std::scoped_lock lock(reporter.mutex);
  // Another thread may have opened it meanwhile, and then the access will pass.
  hostUses(offset, 1, !isWrite);
  return mprotect(host + llvm::alignDown(offset, pageBytes), pageBytes,
                  PROT_READ | PROT_WRITE) == 0;
}

void CachedMemory::read(size_t offset, std::span<std::byte> to) {
  std::scoped_lock lock(reporter.mutex);
  if (!std::exchange(isRead, true))
    reporter.tell(std::exchange(unseen, {}), "the program reads that buffer");
  hostUses(offset, to.size(), /*reads=*/true);
  std::copy_n(host + offset, to.size(), to.data());
}

void CachedMemory::write(size_t offset, std::span<const std::byte> from) {
  std::scoped_lock lock(reporter.mutex);
  hostUses(offset, from.size(), /*reads=*/false);
  std::ranges::copy(from, host + offset);
}

/// Compares the two sides of a page, once in each dispatch.
void CachedMemory::touch(size_t page) {
  Page &state = pages[page];
  state.isTouched = true;
  touched.push_back(page);
  bool isNew = llvm::all_of(
      linesOf(page), [](Line line) { return line == Line::NeverSynced; });
  bool isWritten =
      !isNew || !showsFirstWrites || hasBeenWritten(host + page * pageBytes);
  forEachRun(page * pageBytes, pageBytes,
             [&](size_t from, size_t count, std::span<Line> run) {
               if (run.front() == Line::WrittenByNpu || !isWritten)
                 return;
               setClosed(page, page + 1, false);
               state.hasHostWrites |=
                   std::memcmp(host + from, forNpu().data() + from, count) != 0;
             });
  state.wasZeroed =
      isNew && showsFirstWrites && isWritten && !state.hasHostWrites;
}

std::optional<size_t> CachedMemory::takeHostWrites(size_t offset,
                                                   size_t count) {
  bool mayDiffer = false;
  for (size_t page = offset / pageBytes;
       page * pageBytes < std::min(offset + count, bytes); ++page) {
    if (!pages[page].isTouched)
      touch(page);
    mayDiffer |= pages[page].hasHostWrites;
  }
  std::optional<size_t> first;
  if (mayDiffer)
    forEachRun(
        offset, count, [&](size_t from, size_t length, std::span<Line> run) {
          if (run.front() == Line::WrittenByNpu)
            return;
          std::byte *begin = host + std::max(from, offset);
          std::byte *end = host + std::min(from + length, offset + count);
          std::byte *seen = forNpu().data() + (begin - host);
          if (std::byte *differs = std::mismatch(begin, end, seen).first;
              differs != end && !first)
            first = differs - host;
          std::copy(begin, end, seen);
        });
  return first;
}

std::optional<size_t> CachedMemory::npuReads(size_t offset, size_t count) {
  return offset < bytes ? takeHostWrites(offset, count) : std::nullopt;
}

std::optional<size_t> CachedMemory::npuWrites(size_t offset, size_t count,
                                              const Writer &writer) {
  if (offset >= bytes)
    return std::nullopt;
  // The host's cache writes a whole line back.
  size_t first = offset / lineBytes;
  size_t last = llvm::divideCeil(std::min(offset + count, bytes), lineBytes);
  std::optional<size_t> unsynced =
      takeHostWrites(first * lineBytes, (last - first) * lineBytes);
  std::ranges::fill(std::span(lines).subspan(first, last - first),
                    Line::WrittenByNpu);
  for (size_t page = first / linesPerPage; page * linesPerPage < last; ++page) {
    pages[page].isWritten = true;
    pages[page].writer = writer;
  }
  return unsynced;
}

std::optional<Writer> CachedMemory::endDispatch(const Turn &turn) {
  std::optional<Writer> overZeros;
  llvm::sort(touched);
  for (size_t index = 0, first = 0; index < touched.size(); ++index) {
    size_t number = touched[index];
    Page &page = pages[number];
    // Only then is it certain that the two have written the same line.
    if (page.wasZeroed && !overZeros &&
        llvm::all_of(linesOf(number),
                     [](Line line) { return line == Line::WrittenByNpu; }))
      overZeros = page.writer;
    page = {.isClosed = page.isClosed,
            .writer = page.writer,
            .turn = page.isWritten ? turn : page.turn};
    if (index + 1 == touched.size() || touched[index + 1] != number + 1)
      closeWritten(touched[std::exchange(first, index + 1)], number + 1);
  }
  touched.clear();
  return overZeros;
}

} // namespace tileproof::npu
