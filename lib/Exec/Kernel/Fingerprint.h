// Records what some paths hold, and later tells quickly whether that is still
// so.

#ifndef TILEPROOF_EXEC_KERNEL_FINGERPRINT_H
#define TILEPROOF_EXEC_KERNEL_FINGERPRINT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace tileproof {

/// Differs once the path names another file, or none. With `countsChanges` it
/// also differs after a write, or when a folder gains or loses an entry.
std::string stampOf(const std::string &path, bool countsChanges = true);

/// Stands for the contents of each path, or for its absence.
std::string fingerprintOf(llvm::ArrayRef<std::string> paths);
bool stillHolds(llvm::StringRef fingerprint);

} // namespace tileproof

#endif
