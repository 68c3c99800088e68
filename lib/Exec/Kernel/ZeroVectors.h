// Peano's native vectors are built-in types, which `{}` and `{0}` clear. Here
// they are the API's classes, whose lanes start undefined.

#ifndef TILEPROOF_EXEC_KERNEL_ZEROVECTORS_H
#define TILEPROOF_EXEC_KERNEL_ZEROVECTORS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace tileproof {

/// The source with those zeros spelt out. It has the same lines.
std::string spellZeroVectors(llvm::StringRef source);

} // namespace tileproof

#endif
