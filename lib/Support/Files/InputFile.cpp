// LLVM's own reading of a pipe has no limit, and so no end if the pipe has
// none.

#include "Support/Files/InputFile.h"

#include "Support/Wording.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

#include <deque>

namespace tileproof {
namespace {

namespace fs = llvm::sys::fs;

llvm::Error tooLarge(const std::string &path, uint64_t maxBytes) {
  return cannotRead(path, cat("it is larger than the limit of ",
                              maxBytes >> 30 ? cat(maxBytes >> 30, " GiB")
                                             : cat(maxBytes >> 20, " MiB")));
}

llvm::Expected<std::unique_ptr<llvm::WritableMemoryBuffer>>
readStream(const std::string &path, uint64_t maxBytes) {
  llvm::Expected<fs::file_t> file =
      path == "-" ? fs::getStdinHandle() : fs::openNativeFileForRead(path);
  if (!file)
    return cannotRead(path, toString(file.takeError()));
  llvm::scope_exit closer([&] {
    if (path != "-")
      std::ignore = fs::closeFile(*file);
  });
  std::deque<std::string> pieces;
  uint64_t size = 0;
  for (std::string piece(size_t{1} << 16, '\0');;) {
    llvm::Expected<size_t> count =
        fs::readNativeFile(*file, {piece.data(), piece.size()});
    if (!count)
      return cannotRead(path, toString(count.takeError()));
    if (*count == 0)
      break;
    size += *count;
    if (size > maxBytes)
      return tooLarge(path, maxBytes);
    pieces.emplace_back(piece, 0, *count);
  }
  auto whole = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(size, path);
  if (!whole)
    llvm::report_bad_alloc_error("no room for the input");
  char *next = whole->getBufferStart();
  for (const std::string &piece : pieces)
    next = std::ranges::copy(piece, next).out;
  return whole;
}

template <typename Buffer>
llvm::Expected<std::unique_ptr<Buffer>> read(const std::string &path,
                                             uint64_t maxBytes) {
  fs::file_status status;
  if (path == "-" || fs::status(path, status) || !fs::is_regular_file(status))
    return readStream(path, maxBytes);
  if (status.getSize() > maxBytes)
    return tooLarge(path, maxBytes);
  auto contents = Buffer::getFile(path);
  if (!contents)
    return cannotRead(path, contents.getError().message());
  return std::move(*contents);
}

} // namespace

llvm::Expected<std::unique_ptr<llvm::WritableMemoryBuffer>>
readInput(const std::string &path, uint64_t maxBytes) {
  // A terminal would only seem to hang.
  if (fs::get_file_type(path == "-" ? "/dev/stdin" : path) ==
      fs::file_type::character_file)
    return cannotRead(path, "it is a device, not a file or a pipe");
  return read<llvm::WritableMemoryBuffer>(path, maxBytes);
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readText(const std::string &path, uint64_t maxBytes) {
  return read<llvm::MemoryBuffer>(path, maxBytes);
}

llvm::Error cannotRead(const std::string &path, const std::string &why) {
  return llvm::createStringError(cat("cannot read '", path, "': ", why));
}

} // namespace tileproof
