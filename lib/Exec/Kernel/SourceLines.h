// Leads from a kernel's instructions, in IR and in its object, to the lines
// that its author wrote.

#ifndef TILEPROOF_EXEC_KERNEL_SOURCELINES_H
#define TILEPROOF_EXEC_KERNEL_SOURCELINES_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace llvm {
class DILocation;
class Function;
class MemoryBuffer;
class Module;
} // namespace llvm

namespace tileproof {

/// Whether a file is neither one of the API's `headers` nor the system's.
bool isOwnFile(llvm::StringRef path, llvm::StringRef headers);
/// Whether such a file defines the function.
bool isOwnFunction(const llvm::Function &function, llvm::StringRef headers);

/// "FILE:LINE", with no folder. A line inside a library counts as the one that
/// it was inlined into. Empty if there is none.
std::string ownLine(const llvm::DILocation *at, llvm::StringRef headers);
/// Where the function is defined, in the same form.
std::string lineOf(const llvm::Function &function);

/// Prepares the optimised module for `lineInObject`: its line table keeps only
/// the author's lines, unless it is for a debugger, and all its code goes into
/// one section.
void keepOwnLines(llvm::Module &module, llvm::StringRef headers);

/// The line of the code that is `distance` bytes after the function `anchor`.
/// Empty if that is outside the object, or has no line.
std::string lineInObject(const llvm::MemoryBuffer &object,
                         llvm::StringRef anchor, int64_t distance);

} // namespace tileproof

#endif
