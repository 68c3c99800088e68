// A private folder for the files that pass between this program and another.

#ifndef TILEPROOF_SUPPORT_FILES_TEMPORARYFOLDER_H
#define TILEPROOF_SUPPORT_FILES_TEMPORARYFOLDER_H

#include "Support/Files/RemoveOnExit.h"

#include "llvm/Support/Error.h"

#include <memory>
#include <string>

namespace tileproof {

/// It goes with its files as a `RemoveOnExit` does.
class TemporaryFolder {
public:
  static llvm::Expected<TemporaryFolder> create();

  const std::string &path() const { return folder->path(); }
  std::string pathOf(llvm::StringRef name) const;

  /// Gives the new file's path.
  llvm::Expected<std::string> write(llvm::StringRef name,
                                    llvm::StringRef contents) const;
  /// Empty if there is no such file.
  std::string read(llvm::StringRef name) const;

private:
  explicit TemporaryFolder(std::string path)
      : folder(std::make_unique<RemoveOnExit>(std::move(path))) {}

  std::unique_ptr<RemoveOnExit> folder;
};

} // namespace tileproof

#endif
