// A hint for memory that another thread has used last.

#ifndef TILEPROOF_SUPPORT_PREFETCH_H
#define TILEPROOF_SUPPORT_PREFETCH_H

#include <cstddef>

namespace tileproof {

/// Asks for all these bytes at once, where writes would wait for them in turn.
inline void prefetchForWriting(const void *first, size_t bytes) {
  constexpr size_t lineBytes = 64;
  for (size_t done = 0; done < bytes; done += lineBytes) {
    const char *line = static_cast<const char *>(first) + done;
#ifdef __x86_64__
    // The builtin would only ask to read, as the oldest processors ignore this.
    __asm__ volatile("prefetchw (%0)" : : "r"(line));
#else
    __builtin_prefetch(line, /*write=*/1);
#endif
  }
}

} // namespace tileproof

#endif
