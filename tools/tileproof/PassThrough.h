// tileproof opt and tileproof lsp, which pass their arguments on unread.

#ifndef TILEPROOF_TOOL_PASSTHROUGH_H
#define TILEPROOF_TOOL_PASSTHROUGH_H

#include "Command.h"

#include "llvm/ADT/ArrayRef.h"

namespace tileproof {

/// Each takes the arguments that follow the command's name.
ExitStatus runOptCommand(llvm::ArrayRef<const char *> arguments);
ExitStatus runLspCommand(llvm::ArrayRef<const char *> arguments);

} // namespace tileproof

#endif
