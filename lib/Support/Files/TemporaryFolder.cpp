#include "Support/Files/TemporaryFolder.h"

#include "Support/Files/OutputFiles.h"
#include "Support/Wording.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <cstdlib>

namespace tileproof {

llvm::Expected<TemporaryFolder> TemporaryFolder::create() {
  llvm::SmallString<128> parent;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, parent);
  std::ignore = llvm::sys::fs::make_absolute(parent);
  std::string path = cat(parent.str(), "/tileproof-XXXXXX");
  Uninterrupted whole;
  if (mkdtemp(path.data()))
    return TemporaryFolder(std::move(path));
  std::string why = llvm::sys::StrError();
  return llvm::createStringError(cat("no temporary folder can be made in '",
                                     parent.str(), "': ", why,
                                     "; TMPDIR chooses another place"));
}

std::string TemporaryFolder::pathOf(llvm::StringRef name) const {
  return cat(path(), "/", name);
}

llvm::Expected<std::string>
TemporaryFolder::write(llvm::StringRef name, llvm::StringRef contents) const {
  Output file = {pathOf(name),
                 [&](llvm::raw_ostream &out) { out << contents; }};
  if (llvm::Error error = writeOutputs(file))
    return error;
  return file.path;
}

std::string TemporaryFolder::read(llvm::StringRef name) const {
  auto contents = llvm::MemoryBuffer::getFile(pathOf(name));
  return contents ? (*contents)->getBuffer().str() : "";
}

} // namespace tileproof
