// Chooses the clang for kernels and for host programs.

#ifndef TILEPROOF_EXEC_KERNEL_CLANGSEARCH_H
#define TILEPROOF_EXEC_KERNEL_CLANGSEARCH_H

#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace tileproof {

/// The path of the one that TILEPROOF_CLANG names, or else of the newest that
/// is supported. An error names the source that needs it.
llvm::Expected<std::string> findClang(const std::string &source);

bool isSupportedClang(unsigned version);

/// Says what to install in place of this compiler.
llvm::Error unsupportedClang(const std::string &program, unsigned version);

/// A line to add to a compiler's errors if its installation may be at fault;
/// usually empty.
std::string adviceOnErrors(llvm::StringRef errors,
                           std::optional<unsigned> version);

} // namespace tileproof

#endif
