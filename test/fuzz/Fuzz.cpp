#include "Fuzz.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"

#include <utility>

#include <sys/mman.h>
#include <unistd.h>

std::string tileproof::fileOf(llvm::StringRef bytes) {
  static const int file = memfd_create("input", 0);
  if (ftruncate(file, 0) != 0 ||
      std::cmp_not_equal(pwrite(file, bytes.data(), bytes.size(), 0),
                         bytes.size()))
    llvm::reportFatalUsageError("cannot write the input");
  return "/dev/fd/" + std::to_string(file);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  tileproof::fuzz(llvm::toStringRef(llvm::ArrayRef(data, size)));
  return 0;
}
