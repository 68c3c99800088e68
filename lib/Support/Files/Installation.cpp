#include "Support/Files/Installation.h"

#include "Support/Wording.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>
#include <link.h>

namespace tileproof {
namespace {

bool programIsCommand = false;

std::string ownProgram() {
  return llvm::sys::fs::getMainExecutable(nullptr, nullptr);
}

} // namespace

const std::string &ownLibrary() {
  static const std::string path = [] {
    Dl_info unused;
    void *map = nullptr;
    llvm::SmallString<128> real;
    if (dladdr1(&programIsCommand, &unused, &map, RTLD_DL_LINKMAP))
      std::ignore =
          llvm::sys::fs::real_path(static_cast<link_map *>(map)->l_name, real);
    return real.str().str();
  }();
  return path;
}

std::string installedPath(const std::string &relative) {
  using llvm::sys::path::parent_path;
  std::string file = ownLibrary().empty() ? ownProgram() : ownLibrary();
  return cat(parent_path(parent_path(file)), "/", relative);
}

std::string commandPath() {
  return programIsCommand ? ownProgram() : installedPath("bin/tileproof");
}

void takeProgramForCommand() { programIsCommand = true; }

} // namespace tileproof
