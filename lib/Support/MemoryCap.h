// The cap on the process's addresses, which untouched memory counts against
// too.

#ifndef TILEPROOF_SUPPORT_MEMORYCAP_H
#define TILEPROOF_SUPPORT_MEMORYCAP_H

#include <cstdint>
#include <optional>

#include <sys/resource.h>

namespace tileproof {

/// The bytes that `ulimit -v` allows, if it is set.
inline std::optional<uint64_t> memoryCap() {
  rlimit cap = {};
  if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY)
    return std::nullopt;
  return cap.rlim_cur;
}

} // namespace tileproof

#endif
