// Gives the array a site for each way in which a kernel can wait.

#ifndef TILEPROOF_EXEC_NATIVE_KERNELSITES_H
#define TILEPROOF_EXEC_NATIVE_KERNELSITES_H

#include "Exec/Kernel/KernelCompiler.h"
#include "Sim/Configuration.h"

namespace tileproof {

/// A core's call of a kernel.
struct KernelCall {
  std::string name;
  OpId at;
  /// As the core's outline numbers them.
  uint32_t block = 0;
  std::vector<uint32_t> sites = {};
};

/// Whether any of a core's kernels may use a lock or a port.
bool maySynchronise(const TargetModel &device, Coord tile,
                    llvm::ArrayRef<const Kernel *> kernels);

/// Each call gets the sites that any of the core's kernels may need.
void addKernelSites(Configuration &configuration, uint32_t core,
                    llvm::ArrayRef<const Kernel *> kernels,
                    std::vector<KernelCall> &calls);

/// A cascade that a design does not set up still leads somewhere, and only the
/// kernels show that it is used.
void addDefaultCascades(Configuration &configuration);

} // namespace tileproof

#endif
