// The options name their files from where the command was started, and the
// program may have gone elsewhere since.

#ifndef TILEPROOF_HOST_XRT_LAUNCHFOLDER_H
#define TILEPROOF_HOST_XRT_LAUNCHFOLDER_H

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

namespace tileproof::npu {

/// While one lives, the process is back in that folder.
class InLaunchFolder {
public:
  explicit InLaunchFolder(const std::string &folder) {
    if (!llvm::sys::fs::equivalent(folder, ".") &&
        !llvm::sys::fs::current_path(left))
      std::ignore = llvm::sys::fs::set_current_path(folder);
  }
  InLaunchFolder(const InLaunchFolder &) = delete;
  ~InLaunchFolder() {
    if (!left.empty())
      std::ignore = llvm::sys::fs::set_current_path(left);
  }

private:
  llvm::SmallString<128> left;
};

} // namespace tileproof::npu

#endif
