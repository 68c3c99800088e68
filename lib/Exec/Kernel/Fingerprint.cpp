// A kernel rests on hundreds of headers, and on thousands of paths that are
// missing from a few folders. A file is read again, and a folder searched
// again, only if its stamp has changed.

#include "Exec/Kernel/Fingerprint.h"

#include "Exec/Kernel/KernelCache.h"
#include "Support/Wording.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

#include <sys/stat.h>

namespace tileproof {
namespace {

/// Empty if the path has changed so recently that a further change could fall
/// into the same tick of the file system's clock.
std::string settledStampOf(const std::string &path) {
  using namespace std::chrono;
  std::string stamp = stampOf(path);
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0)
    return stamp;
  milliseconds tick(status.st_ctim.tv_nsec == 0 ? 2000 : 20);
  llvm::sys::TimePoint<> changed =
      llvm::sys::toTimePoint(status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
  return changed + tick < system_clock::now() ? stamp : "";
}

std::string describeContents(const std::string &path) {
  if (!llvm::sys::fs::exists(path))
    return "-";
  if (llvm::sys::fs::is_regular_file(path))
    if (auto file = llvm::MemoryBuffer::getFile(path))
      return digestOf((*file)->getBuffer());
  return "+";
}

/// A link counts even if it leads nowhere, as its target may yet appear.
bool hasEntry(const std::string &path) {
  struct stat status = {};
  return lstat(path.c_str(), &status) == 0;
}

/// Whether `holds(path, facts)` for each record whose stamp has changed.
bool changedRecordsHold(
    llvm::StringRef packed,
    llvm::function_ref<bool(const std::string &, const std::string &)> holds) {
  std::vector<std::string> fields = unpackStrings(packed);
  for (size_t i = 0; i + 2 < fields.size(); i += 3)
    if (stampOf(fields[i]) != fields[i + 1] && !holds(fields[i], fields[i + 2]))
      return false;
  return true;
}

} // namespace

std::string stampOf(const std::string &path, bool countsChanges) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0)
    return "-";
  if (!countsChanges)
    return cat(status.st_dev, " ", status.st_ino);
  return cat(status.st_dev, " ", status.st_ino, " ", status.st_size, " ",
             status.st_ctim.tv_sec, " ", status.st_ctim.tv_nsec);
}

// Each stamp is taken before what it vouches for is looked at.
std::string fingerprintOf(llvm::ArrayRef<std::string> paths) {
  std::map<std::string, std::vector<std::string>> namesByFolder;
  for (const std::string &path : paths) {
    size_t name = path.rfind('/') + 1;
    namesByFolder[name == 0 ? "./" : path.substr(0, name)].push_back(
        path.substr(name));
  }
  std::vector<std::string> files;
  std::vector<std::string> folders;
  for (const auto &[folder, names] : namesByFolder) {
    std::string folderStamp = settledStampOf(folder);
    std::vector<std::string> missing;
    for (const std::string &name : names) {
      std::string path = folder + name;
      if (!hasEntry(path)) {
        missing.push_back(name);
        continue;
      }
      std::string stamp = settledStampOf(path);
      llvm::append_values(files, path, stamp, describeContents(path));
    }
    if (!missing.empty())
      llvm::append_values(folders, folder, folderStamp, packStrings(missing));
  }
  return packStrings({packStrings(files), packStrings(folders)});
}

bool stillHolds(llvm::StringRef fingerprint) {
  auto hasContents = [](const std::string &path, const std::string &contents) {
    return describeContents(path) == contents;
  };
  auto lacks = [](const std::string &folder, const std::string &names) {
    return llvm::none_of(unpackStrings(names), [&](const std::string &name) {
      return hasEntry(folder + name);
    });
  };
  std::vector<std::string> parts = unpackStrings(fingerprint);
  return parts.size() == 2 && changedRecordsHold(parts[0], hasContents) &&
         changedRecordsHold(parts[1], lacks);
}

} // namespace tileproof
