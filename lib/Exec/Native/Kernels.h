// Finds and compiles a design's kernels, and decides which each core links.

#ifndef TILEPROOF_EXEC_NATIVE_KERNELS_H
#define TILEPROOF_EXEC_NATIVE_KERNELS_H

#include "Diagnostics/Finding.h"
#include "Exec/Kernel/KernelCompiler.h"
#include "tileproof/Options.h"

namespace tileproof {

struct Design;

struct Kernels {
  std::vector<std::unique_ptr<Kernel>> all;
  /// What each core links, in the order of `Design::allCores`.
  std::vector<std::vector<const Kernel *>> ofCore;
  bool checked = false;
  bool areTimed = false;
};

/// What the kernels are to count as they run.
struct KernelCounts {
  bool time = false;
  bool lines = false;
};

/// `designPath` is where sources are looked for first. `log` gets the
/// compiler's warnings, and the names of the files that were found. The kernels
/// are timed if that is asked, or if one of them reads the cycle counter.
/// If they are `onlyCached`, one that is not in the cache is an error.
llvm::Expected<Kernels> buildKernels(const Design &design,
                                     const std::string &designPath,
                                     const KernelRequest &request,
                                     llvm::raw_ostream &log,
                                     KernelCounts counts, bool onlyCached);

/// Reports the functions that no kernel defines, those that one defines
/// otherwise than the design declares, and what does not fit a core's memory.
/// False if any function is missing.
bool matchKernels(const Design &design, const Kernels &kernels,
                  FindingList &report);

} // namespace tileproof

#endif
