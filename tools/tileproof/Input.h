// The file that a command line's argument stands for.

#ifndef TILEPROOF_TOOL_INPUT_H
#define TILEPROOF_TOOL_INPUT_H

#include "Diagnostics/SourceText.h"

namespace tileproof {

/// Loads a file, or the design in a build folder, and then says which it took.
llvm::Expected<SourceText> loadInput(const std::string &path);

} // namespace tileproof

#endif
