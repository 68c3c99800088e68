// The chip aligns a 64-bit number to 4 bytes and the host to 8, so a struct
// that lies over a buffer would have its members at other offsets here.

#ifndef TILEPROOF_EXEC_KERNEL_STRUCTLAYOUT_H
#define TILEPROOF_EXEC_KERNEL_STRUCTLAYOUT_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace tileproof {

/// The source with the chip's alignment on each member that is declared with
/// such a type, or with this file's own name for one. It has the same lines.
std::string alignWideMembers(llvm::StringRef source);

} // namespace tileproof

#endif
