// Has a kernel count how often each of its author's lines runs.

#ifndef TILEPROOF_EXEC_KERNEL_LINECOUNTERS_H
#define TILEPROOF_EXEC_KERNEL_LINECOUNTERS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace tileproof {

/// A line that has code in one basic block. Those of a function stand together,
/// and the first of them is where it is defined.
struct CountedLine {
  const char *file;
  const char *function;
  uint64_t line;
  const uint64_t *counter;
};

namespace counters {

/// void (core, CountedLine *, uint64_t count), which a constructor calls.
constexpr const char *announce = "tileproof.lines";
/// The core's byte that is added to a counter: 0 while a call is only tried.
constexpr const char *step = "tileproof.counts";
/// What the name of the counters' array starts with.
constexpr const char *array = "tileproof.counters";
/// That array's section. A load resets the variables of every other one.
constexpr const char *section = ".data.tileproof.kept";

} // namespace counters

/// The module is as clang made it.
void addLineCounters(llvm::Module &module, llvm::StringRef headers);

} // namespace tileproof

#endif
