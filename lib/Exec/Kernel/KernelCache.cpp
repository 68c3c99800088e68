// An entry is one file, replaced whole: a digest of the rest, then the
// fingerprint of the paths that it rests on, and the result.

#include "Exec/Kernel/KernelCache.h"

#include "Exec/Kernel/Fingerprint.h"
#include "Support/Files/OutputFiles.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include <sys/stat.h>
#include <unistd.h>

namespace tileproof {
namespace {

namespace fs = llvm::sys::fs;

constexpr size_t digestLength = 32;
constexpr std::chrono::days keptUnused(30);
constexpr uint64_t maxCacheBytes = uint64_t{1} << 30;

/// Empty if the user has no home.
std::string cacheFolder() {
  llvm::SmallString<128> folder(
      llvm::sys::Process::GetEnv("TILEPROOF_CACHE_DIR").value_or(""));
  if (folder.empty()) {
    if (!llvm::sys::path::cache_directory(folder))
      return "";
    llvm::sys::path::append(folder, "tileproof");
  }
  llvm::sys::path::append(folder, "kernels");
  return folder.str().str();
}

/// What is loaded from the folder is executed, so nobody else may write there.
bool isPrivate(const std::string &folder) {
  fs::file_status status;
  return !fs::status(folder, status) && status.getUser() == geteuid() &&
         (status.permissions() & (fs::group_write | fs::others_write)) ==
             fs::no_perms;
}

std::unique_ptr<llvm::MemoryBuffer> readFile(const std::string &path) {
  if (!fs::is_regular_file(path))
    return nullptr;
  auto contents = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/false);
  return contents ? std::move(*contents) : nullptr;
}

} // namespace

std::optional<llvm::sys::TimePoint<>> lastChangeOf(const std::string &path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
    return std::nullopt;
  return llvm::sys::toTimePoint(status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

std::string packStrings(llvm::ArrayRef<std::string> strings) {
  std::string text;
  for (const std::string &string : strings)
    text += cat(string.size(), ":", string);
  return text;
}

std::vector<std::string> unpackStrings(llvm::StringRef text) {
  std::vector<std::string> strings;
  size_t size = 0;
  while (!text.consumeInteger(10, size) && text.consume_front(":") &&
         size <= text.size()) {
    strings.push_back(text.take_front(size).str());
    text = text.drop_front(size);
  }
  return strings;
}

std::string digestOf(llvm::StringRef text) {
  llvm::XXH128_hash_t hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(text));
  return llvm::utohexstr(hash.high64, true, digestLength / 2) +
         llvm::utohexstr(hash.low64, true, digestLength / 2);
}

std::string keepSource(llvm::StringRef text) {
  std::string folder = cacheFolder();
  if (folder.empty() || fs::create_directories(folder, true, fs::owner_all) ||
      !isPrivate(folder))
    return "";
  std::string path = cat(folder, "/llvmcache-", digestOf(text), ".cc");
  if (std::unique_ptr<llvm::MemoryBuffer> kept = readFile(path);
      kept && kept->getBuffer() == text)
    return path;
  return llvm::errorToBool(writeOutputs(textOutput(path, text.str()))) ? ""
                                                                       : path;
}

// The prefix is the one that llvm::pruneCache looks for.
CacheEntry::CacheEntry(const std::string &key)
    : folder(cacheFolder()), path(cat(folder, "/llvmcache-", key)) {}

std::optional<std::string> CacheEntry::load() const {
  std::unique_ptr<llvm::MemoryBuffer> entry =
      isPrivate(folder) ? readFile(path) : nullptr;
  if (!entry)
    return std::nullopt;
  llvm::StringRef body = entry->getBuffer().substr(digestLength);
  if (!entry->getBuffer().starts_with(digestOf(body)))
    return std::nullopt;
  std::vector<std::string> fields = unpackStrings(body);
  if (fields.size() != 2 || !stillHolds(fields[0]))
    return std::nullopt;
  return std::move(fields[1]);
}

llvm::Error CacheEntry::store(const std::string &result,
                              llvm::ArrayRef<std::string> paths) const {
  if (folder.empty())
    return llvm::createStringError("there is no home folder");
  if (std::error_code error =
          fs::create_directories(folder, true, fs::owner_all))
    return llvm::createStringError(
        cat("cannot make '", folder, "': ", error.message()));
  if (!isPrivate(folder))
    return llvm::createStringError(
        cat("other users can write to '", folder, "'"));

  std::string print = fingerprintOf(paths);
  if (llvm::any_of(paths, [&](const std::string &each) {
        std::optional<llvm::sys::TimePoint<>> changed = lastChangeOf(each);
        return changed >= made && changed <= std::chrono::system_clock::now();
      }))
    return llvm::Error::success();

  llvm::CachePruningPolicy policy;
  policy.Expiration = keptUnused;
  policy.MaxSizeBytes = maxCacheBytes;
  llvm::pruneCache(folder, policy);

  std::string body = packStrings({print, result});
  return writeOutputs(Output{
      path, [&](llvm::raw_ostream &out) { out << digestOf(body) << body; }});
}

} // namespace tileproof
