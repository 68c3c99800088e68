// What only the shared library has. Its LLVM is its own, so these handlers
// reach no other code of the process.

#include "Support/CrashGuard.h"
#include "Support/Files/Installation.h"

#include "llvm/Support/ErrorHandling.h"

#include <new>
#include <stdexcept>

namespace tileproof {

[[gnu::constructor]] static void prepareLibrary() {
  // The library may have been loaded by a path that is relative.
  ownLibrary();
  // LLVM would print, and end the process.
  llvm::install_fatal_error_handler([](void *, const char *why, bool) {
    CrashGuard::interrupt();
    throw std::runtime_error(why);
  });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { throw std::bad_alloc(); });
}

} // namespace tileproof
