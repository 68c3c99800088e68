// A copy of a kernel in about the form that the chip's compiler would schedule.
// It is only looked at, and never runs.

#ifndef TILEPROOF_EXEC_ESTIMATE_CHIPCODE_H
#define TILEPROOF_EXEC_ESTIMATE_CHIPCODE_H

#include "Exec/Estimate/Steps.h"

#include "llvm/ADT/StringMap.h"

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace tileproof::estimate {

struct ChipCode {
  /// Each operation of the API is a call of a function with no body and no
  /// effect, and each counter's mark is a pseudo probe with its number.
  std::unique_ptr<llvm::Module> module;
  /// What those functions stand for, by their names.
  llvm::StringMap<Step> steps;
};

/// `kernel` is not optimised, and has the marks of Marks.h.
ChipCode chipCodeOf(const llvm::Module &kernel, const CoreModel &core,
                    llvm::StringRef headers);

} // namespace tileproof::estimate

#endif
