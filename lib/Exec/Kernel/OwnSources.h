// Compiles a kernel with its own files rewritten to mean what they do on the
// chip: see NarrowLongs.h, StructLayout.h, ZeroVectors.h and BFloatChoices.h.

#ifndef TILEPROOF_EXEC_KERNEL_OWNSOURCES_H
#define TILEPROOF_EXEC_KERNEL_OWNSOURCES_H

#include "Exec/Kernel/Clang.h"

namespace tileproof {

struct RewrittenOutput : ClangOutput {
  /// Whether a type was narrowed.
  bool isNarrowed = false;
  /// Whether a 64-bit integer in its code is sure to be one on the chip.
  bool hasTrueInt64 = false;
};

/// As `runWithPrelude`. A kernel that compiles only with the host's widths,
/// say because it keeps a pointer in a `long`, keeps those and gets a warning.
llvm::Expected<RewrittenOutput> runRewritten(const ClangCommand &command,
                                             const std::string &source,
                                             const std::string &headers);

} // namespace tileproof

#endif
