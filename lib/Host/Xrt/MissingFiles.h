// Decides which missing files of a program are what the compiler would have
// made from the design, and what stands in for each.

#ifndef TILEPROOF_HOST_XRT_MISSINGFILES_H
#define TILEPROOF_HOST_XRT_MISSINGFILES_H

#include "Driver/Pipeline.h"

namespace tileproof::npu {

struct StandIn {
  /// An extended regular expression for the file's path.
  std::string pattern;
  std::string contents;
};

/// The first that matches counts. `arguments` are the program's.
std::vector<StandIn> standInsFor(mlir::ModuleOp module,
                                 llvm::ArrayRef<std::string> arguments);

/// The value that the arguments give to an option with one of these names.
std::optional<std::string> valueOfOption(llvm::ArrayRef<std::string> arguments,
                                         llvm::ArrayRef<llvm::StringRef> names);

/// In the order in which stand-ins number them.
llvm::SmallVector<aie::RuntimeSequenceOp> allSequences(mlir::ModuleOp module);

} // namespace tileproof::npu

#endif
