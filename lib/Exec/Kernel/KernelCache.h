// Keeps what a compilation made, for as long as its inputs stay the same.

#ifndef TILEPROOF_EXEC_KERNEL_KERNELCACHE_H
#define TILEPROOF_EXEC_KERNEL_KERNELCACHE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace tileproof {

/// Any strings as one, and back again. Unpacking stops where the text is not
/// what packing gives.
std::string packStrings(llvm::ArrayRef<std::string> strings);
std::vector<std::string> unpackStrings(llvm::StringRef text);

/// 32 hexadecimal digits that stand for the text.
std::string digestOf(llvm::StringRef text);

/// When a file or its name last changed, which unlike its date cannot be set.
/// Nothing unless it is a regular file.
std::optional<llvm::sys::TimePoint<>> lastChangeOf(const std::string &path);

/// A C++ file in the cache that holds the text. A kernel's path is a part of
/// its key, so a temporary file would be compiled anew each time. Empty if the
/// cache cannot be used.
std::string keepSource(llvm::StringRef text);

/// The place of one compilation in the user's cache.
class CacheEntry {
public:
  /// `key` is a digest of all that the result depends on but its files.
  explicit CacheEntry(const std::string &key);

  /// Nothing if the entry is absent or damaged, or one of its paths has
  /// changed.
  std::optional<std::string> load() const;

  /// The result holds for as long as each of `paths` has the same contents, or
  /// stays absent. Keeps nothing if one has changed since this object was made,
  /// as the compiler may have seen either version.
  llvm::Error store(const std::string &result,
                    llvm::ArrayRef<std::string> paths) const;

private:
  std::string folder;
  std::string path;
  llvm::sys::TimePoint<> made = std::chrono::system_clock::now();
};

} // namespace tileproof

#endif
