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

/// The place of one compilation in the user's cache.
class CacheEntry {
public:
  /// `key` is a digest of all that the result depends on but its input files.
  /// A header that appears in one of `includeFolders` may hide an input.
  CacheEntry(const std::string &key, std::vector<std::string> includeFolders);

  /// Nothing if the entry is absent or damaged, or an input has changed.
  std::optional<std::string> load() const;

  /// Keeps nothing if an input has changed since this object was made, as the
  /// compiler may have seen either version.
  llvm::Error store(const std::string &result,
                    llvm::ArrayRef<std::string> inputs) const;

private:
  /// Nothing if an input cannot be read.
  std::optional<std::string>
  fingerprint(llvm::ArrayRef<std::string> inputs) const;

  std::string folder;
  std::string path;
  std::vector<std::string> includeFolders;
  llvm::sys::TimePoint<> made = std::chrono::system_clock::now();
};

} // namespace tileproof

#endif
