// tileproof opt: mlir-opt's interface, for designs of any vintage.

#ifndef TILEPROOF_TOOL_OPT_H
#define TILEPROOF_TOOL_OPT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tileproof {

/// Takes the arguments that follow `opt`, and tells whether the input passed.
/// An error is wrong usage, or a file that cannot be read or written.
llvm::Expected<bool> runOpt(llvm::ArrayRef<const char *> arguments);

} // namespace tileproof

#endif
