// Gives `long` and `size_t` the chip's 32 bits. The host's pointers and headers
// need them wide, so the compiler is shown the kernel's own files with those
// types spelt as `int`, and with the zeros of a native vector's `{}` spelt out.

#ifndef TILEPROOF_EXEC_KERNEL_NARROWLONGS_H
#define TILEPROOF_EXEC_KERNEL_NARROWLONGS_H

#include "Exec/Kernel/Clang.h"

namespace tileproof {

struct NarrowedText {
  /// Has the same lines as the original.
  std::string text;
  /// The first line, from 1, that names a `long` or a `size_t`; else 0.
  unsigned firstLine = 0;
  /// Whether it names a type that has 64 bits on the chip too.
  bool namesInt64 = false;
};

NarrowedText narrowLongs(llvm::StringRef source);

struct NarrowedOutput : ClangOutput {
  /// Whether a type was narrowed.
  bool isNarrowed = false;
  /// Whether a 64-bit integer in its code is sure to be one on the chip.
  bool hasTrueInt64 = false;
};

/// As `runWithPrelude`. A kernel that compiles only with the host's widths,
/// say because it keeps a pointer in a `long`, keeps those and gets a warning.
llvm::Expected<NarrowedOutput> runNarrowed(const ClangCommand &command,
                                           const std::string &source,
                                           const std::string &headers);

} // namespace tileproof

#endif
