#include "Input.h"

#include "Diagnostics/Render/TextReport.h"
#include "Dialect/Reader/Reader.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

namespace tileproof {

llvm::Expected<SourceText> loadInput(const std::string &path) {
  if (path == "-" || !llvm::sys::fs::is_directory(path))
    return SourceText::load(path);
  llvm::Expected<std::string> design = findDesign(path);
  if (!design)
    return design.takeError();
  llvm::WithColor::note(llvm::errs(), "tileproof",
                        !llvm::errs().colors_enabled())
      << "taking " << printable(*design) << " as the folder's design\n";
  return SourceText::load(*design);
}

} // namespace tileproof
