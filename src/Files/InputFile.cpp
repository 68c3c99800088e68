// Reads a user's binary file, and words the refusal of one.

#include "Files/InputFile.h"

#include "Support/Wording.h"

#include "llvm/Support/FileSystem.h"

namespace tileproof {

llvm::Expected<std::unique_ptr<llvm::WritableMemoryBuffer>>
readInput(const std::string &path) {
  namespace fs = llvm::sys::fs;
  std::string source = path == "-" ? "/dev/stdin" : path;
  // A terminal or /dev/zero would never come to an end.
  if (fs::get_file_type(source) == fs::file_type::character_file)
    return cannotRead(path, "it is a device, not a file or a pipe");
  auto contents = llvm::WritableMemoryBuffer::getFile(source);
  if (!contents)
    return cannotRead(path, contents.getError().message());
  return std::move(*contents);
}

llvm::Error cannotRead(const std::string &path, const std::string &why) {
  return llvm::createStringError(cat("cannot read '", path, "': ", why));
}

} // namespace tileproof
