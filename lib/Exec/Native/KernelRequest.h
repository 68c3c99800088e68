// What a command line says about kernels.

#ifndef TILEPROOF_EXEC_NATIVE_KERNELREQUEST_H
#define TILEPROOF_EXEC_NATIVE_KERNELREQUEST_H

#include <string>
#include <vector>

namespace tileproof {

struct KernelRequest {
  /// Each of these may start with "OBJECT=", for one of the design's objects.
  std::vector<std::string> sources;
  std::vector<std::string> flags;
  /// Where to look for the objects' sources.
  std::vector<std::string> folders;
  bool checked = false;
};

} // namespace tileproof

#endif
