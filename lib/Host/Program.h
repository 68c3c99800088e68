// Builds a host program.

#ifndef TILEPROOF_HOST_PROGRAM_H
#define TILEPROOF_HOST_PROGRAM_H

#include "Support/Files/TemporaryFolder.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace tileproof {

bool isCxx(llvm::StringRef file);

/// "cannot run 'PROGRAM': WHY".
llvm::Error cannotRun(const std::string &program, const std::string &why);

/// What it has compiled goes with it.
class HostProgram {
public:
  /// Compiles C++ and links it with the other files, or takes a single other
  /// file as a program that is built already. The compiler's messages go to
  /// standard error.
  llvm::Error prepare(llvm::ArrayRef<std::string> files,
                      llvm::ArrayRef<std::string> flags);

  const std::string &executable() const { return path; }

private:
  /// An error gives the cause alone.
  llvm::Error compile(const std::string &clang,
                      llvm::ArrayRef<std::string> files,
                      llvm::ArrayRef<std::string> flags);

  std::string path;
  std::optional<TemporaryFolder> folder;
};

} // namespace tileproof

#endif
