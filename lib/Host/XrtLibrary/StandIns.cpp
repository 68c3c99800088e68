// Makes a missing file appear to the program's own calls of the C library. It
// is preloaded into interpreters too, which may bring another C++ library, so
// it uses none.

#include "Host/XrtLibrary/StandIns.h"

#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdlib>
#include <cstring>

#include <dlfcn.h>
#include <linux/fcntl.h>
#include <regex.h>

namespace {

using Path = std::array<char, PATH_MAX>;

/// Moves past the next `end` of `from`, and copies what comes before it.
bool take(const char *&from, char end, Path &to) {
  const char *last = std::strchr(from, end);
  if (!last || static_cast<size_t>(last - from) >= to.size())
    return false;
  std::memcpy(to.data(), from, last - from);
  to[last - from] = 0;
  from = last + 1;
  return true;
}

bool findStandIn(const char *path, Path &standIn) {
  // An interpreter looks for thousands of missing modules.
  const char *ending = path ? std::strrchr(path, '.') : nullptr;
  if (ending &&
      (std::strcmp(ending, ".py") == 0 || std::strcmp(ending, ".pyc") == 0))
    return false;
  const char *rules =
      path ? std::getenv(tileproof::npu::standInsVariable) : nullptr;
  for (Path pattern;
       rules && take(rules, ' ', standIn) && take(rules, '\n', pattern);) {
    regex_t compiled;
    if (regcomp(&compiled, pattern.data(),
                REG_EXTENDED | REG_NOSUB | REG_ICASE) != 0)
      continue;
    bool matches = regexec(&compiled, path, 0, nullptr, 0) == 0;
    regfree(&compiled);
    if (matches)
      return true;
  }
  return false;
}

bool hasFailed(int result) { return result < 0; }
bool hasFailed(const void *result) { return result == nullptr; }

/// Calls with the path, and if that is missing, with its stand-in.
auto withStandIn(const char *path, bool onlyReads, auto call) {
  auto result = call(path);
  if (!hasFailed(result) || errno != ENOENT || !onlyReads)
    return result;
  if (Path standIn; findStandIn(path, standIn))
    return call(standIn.data());
  errno = ENOENT;
  return result;
}

bool onlyReads(int flags) { return (flags & O_ACCMODE) == O_RDONLY; }
bool onlyReads(const char *mode) {
  return mode[0] == 'r' && !std::strchr(mode, '+');
}

} // namespace

// Defines NAME to call the C library's. ARGUMENTS must use `path`. SETUP comes
// first.
// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-reserved-identifier)
#define STAND_IN(RESULT, NAME, PARAMETERS, ARGUMENTS, READS, SETUP)            \
  extern "C" [[gnu::visibility("default")]] RESULT NAME PARAMETERS {           \
    auto *next =                                                               \
        reinterpret_cast<RESULT(*) PARAMETERS>(dlsym(RTLD_NEXT, #NAME));       \
    SETUP;                                                                     \
    return withStandIn(path, READS,                                            \
                       [&](const char *path) { return next ARGUMENTS; });      \
  }

#define READ_MODE                                                              \
  va_list rest;                                                                \
  va_start(rest, flags);                                                       \
  unsigned mode =                                                              \
      flags & (O_CREAT | __O_TMPFILE) ? va_arg(rest, unsigned) : 0;            \
  va_end(rest)

// Each of these has a twin for offsets of 64 bits.
#define STAND_INS(BITS)                                                        \
  STAND_IN(int, open##BITS, (const char *path, int flags, ...),                \
           (path, flags, mode), onlyReads(flags), READ_MODE)                   \
  STAND_IN(int, openat##BITS, (int folder, const char *path, int flags, ...),  \
           (folder, path, flags, mode), onlyReads(flags), READ_MODE)           \
  STAND_IN(int, __open##BITS##_2, (const char *path, int flags),               \
           (path, flags), onlyReads(flags), )                                  \
  STAND_IN(void *, fopen##BITS, (const char *path, const char *mode),          \
           (path, mode), onlyReads(mode), )                                    \
  STAND_IN(int, stat##BITS, (const char *path, void *status), (path, status),  \
           true, )                                                             \
  STAND_IN(int, __xstat##BITS, (int version, const char *path, void *status),  \
           (version, path, status), true, )                                    \
  STAND_IN(int, fstatat##BITS,                                                 \
           (int folder, const char *path, void *status, int flags),            \
           (folder, path, status, flags), true, )

STAND_INS()
STAND_INS(64)
STAND_IN(int, access, (const char *path, int mode), (path, mode), true, )
// NOLINTEND(bugprone-macro-parentheses, bugprone-reserved-identifier)
