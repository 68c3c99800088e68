// A kernel's source, through all that tileproof reads in it before and after
// clang. The same bytes also stand for an entry of the kernels' cache.

#include "Fuzz.h"

#include "Exec/Kernel/KernelCache.h"
#include "Exec/Kernel/Lookups.h"
#include "Exec/Kernel/NarrowLongs.h"

#include "llvm/Support/ErrorHandling.h"

namespace tileproof {

void fuzz(llvm::StringRef bytes) {
  if (llvm::StringRef(narrowLongs(bytes).text).count('\n') != bytes.count('\n'))
    llvm::reportFatalInternalError("narrowing has moved a line");
  pathsLookedAt({fileOf(bytes)}, {});

  std::vector<std::string> fields = unpackStrings(bytes);
  if (unpackStrings(packStrings(fields)) != fields)
    llvm::reportFatalInternalError("the saved fields differ");
}

} // namespace tileproof
