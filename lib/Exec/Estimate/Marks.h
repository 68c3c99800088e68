// The calls by which a kernel's code for the host and its copy for the chip
// speak of the same blocks and pointers.

#ifndef TILEPROOF_EXEC_ESTIMATE_MARKS_H
#define TILEPROOF_EXEC_ESTIMATE_MARKS_H

#include "llvm/ADT/StringRef.h"

namespace tileproof::estimate {

/// void (i32 counter, i64 amount): stands at the start of each block.
constexpr llvm::StringLiteral countMark = "tileproof.count";
/// ptr (ptr): what was a `restrict` parameter before its function was inlined.
constexpr llvm::StringLiteral restrictMark = "tileproof.restrict";

/// Whether a function of tileproof/core.h tells the time or waits for a lock.
/// No compiler moves work from one side of it to the other.
inline bool isBarrier(llvm::StringRef function) {
  return function.consume_front("tileproof") &&
         (function.starts_with("Cycles") || function.starts_with("Acquire") ||
          function.starts_with("Release"));
}

/// Whether one moves words through a port.
inline bool usesPort(llvm::StringRef function) {
  return function.starts_with("tileproofPut") ||
         function.starts_with("tileproofGet") ||
         function == "tileproofEndPacket";
}

} // namespace tileproof::estimate

#endif
