// Writes a command's output files, all of them or none.

#ifndef TILEPROOF_SUPPORT_FILES_OUTPUTFILES_H
#define TILEPROOF_SUPPORT_FILES_OUTPUTFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <functional>
#include <string>

namespace tileproof {

struct Output {
  /// A file, a device, a pipe, or "-" for standard output.
  std::string path;
  /// Streams the contents. Faults of the stream are noticed afterwards.
  std::function<void(llvm::raw_ostream &)> write;
};

Output textOutput(std::string path, std::string contents);

/// Tells, without touching anything, whether `writeOutputs` would refuse one of
/// these paths. Call it before long work.
llvm::Error checkOutputs(llvm::ArrayRef<std::string> paths);

/// After an error or an interrupt, every file is as it was before. What a
/// device or a pipe got cannot be taken back, so those are written only once
/// the files' contents are safely on disk.
llvm::Error writeOutputs(llvm::ArrayRef<Output> outputs);

} // namespace tileproof

#endif
