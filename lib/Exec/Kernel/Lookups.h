// Works out where a compilation looked for files, and not only what it found.

#ifndef TILEPROOF_EXEC_KERNEL_LOOKUPS_H
#define TILEPROOF_EXEC_KERNEL_LOOKUPS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace tileproof {

/// Whether a source or a flag asks for something that no list of headers
/// covers: the time, or a file that the assembler or `#embed` searches for.
bool isUntraceable(llvm::StringRef text);

/// The inputs, and every path at which another file would have taken the place
/// of one, or changed what `__has_include` says. `folders` is the search path.
/// Nothing if these paths are not all that the result depends on.
std::optional<std::vector<std::string>>
pathsLookedAt(llvm::ArrayRef<std::string> inputs,
              llvm::ArrayRef<std::string> folders);

} // namespace tileproof

#endif
