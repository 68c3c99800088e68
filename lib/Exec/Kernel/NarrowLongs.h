// Gives `long` and `size_t` the chip's 32 bits. The host's pointers and headers
// need them wide, so the compiler is shown the kernel's own files with those
// types spelt as `int`.

#ifndef TILEPROOF_EXEC_KERNEL_NARROWLONGS_H
#define TILEPROOF_EXEC_KERNEL_NARROWLONGS_H

#include "llvm/ADT/StringRef.h"

#include <string>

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

} // namespace tileproof

#endif
