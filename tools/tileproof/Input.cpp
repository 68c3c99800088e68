#include "Input.h"

#include "Diagnostics/Render/TextReport.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

namespace tileproof {

Session openInput(const std::string &path, const SessionOptions &options) {
  Session session = Session::open(path, options);
  if (path != "-" && llvm::sys::fs::is_directory(path))
    llvm::WithColor::note(llvm::errs(), "tileproof",
                          !llvm::errs().colors_enabled())
        << "taking " << printable(session.name())
        << " as the folder's design\n";
  return session;
}

} // namespace tileproof
