// How a kernel is to be compiled.

#ifndef TILEPROOF_EXEC_KERNEL_KERNELOPTIONS_H
#define TILEPROOF_EXEC_KERNEL_KERNELOPTIONS_H

#include "Target/Architecture.h"

#include <map>
#include <string>
#include <vector>

namespace tileproof {

constexpr std::array kernelExtensions = {".cc", ".cpp", ".cxx", ".c"};

/// Where the headers of the AIE API were installed with this program.
std::string installedKernelHeaders();

struct KernelOptions {
  const Architecture &architecture;
  /// The user's, which follow tileproof's own.
  std::vector<std::string> flags = {};
  /// Whether to tell the core of every access to memory.
  bool checked = true;
  /// Whether to tell it what each call would take on the chip.
  bool isTimed = false;
  std::string headers = installedKernelHeaders();
  /// New names for those of these functions that the kernel defines.
  std::map<std::string, std::string> renames = {};
  /// Whether a kernel that is not in the cache is an error.
  bool isCachedOnly = false;
  /// Whether to count how often each line runs.
  bool countsLines = false;
};

} // namespace tileproof

#endif
