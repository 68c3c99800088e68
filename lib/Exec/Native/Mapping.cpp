#include "Exec/Native/Mapping.h"

#include "Support/MemoryCap.h"

#include "llvm/Support/ErrorHandling.h"

#include <sys/mman.h>

namespace tileproof {

// With wide guards, the 400 cores of a Versal would fill a cap of 2 GiB.
Mapping::Mapping(size_t bytes, bool isShown)
    : guardBytes(size_t{1} << (memoryCap() ? 16 : 20)), bytes(bytes),
      whole(static_cast<std::byte *>(
          mmap(nullptr, bytes + 2 * guardBytes, PROT_NONE,
               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
  if (whole == MAP_FAILED ||
      (bytes > 0 &&
       mmap(begin(), bytes, PROT_READ | PROT_WRITE,
            (isShown ? MAP_SHARED : MAP_PRIVATE) | MAP_ANONYMOUS | MAP_FIXED,
            -1, 0) == MAP_FAILED))
    llvm::report_bad_alloc_error("no room for the array's memory");
}

void Mapping::showAlsoAt(std::byte *place) const {
  if (mremap(begin(), 0, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, place) ==
      MAP_FAILED)
    llvm::report_bad_alloc_error("no room for the views of the buffers");
}

Mapping::~Mapping() { munmap(whole, bytes + 2 * guardBytes); }

bool Mapping::guards(const void *address) const {
  return (address >= whole && address < begin()) ||
         (address >= end() && address < end() + guardBytes);
}

} // namespace tileproof
