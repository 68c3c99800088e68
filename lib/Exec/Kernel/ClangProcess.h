// Starts clang, for kernels and for host programs.

#ifndef TILEPROOF_EXEC_KERNEL_CLANGPROCESS_H
#define TILEPROOF_EXEC_KERNEL_CLANGPROCESS_H

#include "Support/Files/TemporaryFolder.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>

namespace tileproof {

/// The argument that makes clang compile this file, whatever its name. It may
/// name another file, in `folder`.
llvm::Expected<std::string> sourceArgument(const std::string &source,
                                           const TemporaryFolder &folder);

/// Runs the command, whose own temporary files go into `folder`. What it prints
/// goes to the file `log`, if there is one. An error gives the cause alone.
llvm::Error runClang(llvm::ArrayRef<std::string> words,
                     const TemporaryFolder &folder,
                     const std::optional<std::string> &log = std::nullopt);

/// "cannot compile 'SOURCE': WHY".
llvm::Error cannotCompile(const std::string &source, const std::string &why);

} // namespace tileproof

#endif
