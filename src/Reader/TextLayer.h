// The layer in front of MLIR's parser. It never moves a character, so every
// position holds for the file as given.

#ifndef TILEPROOF_READER_TEXTLAYER_H
#define TILEPROOF_READER_TEXTLAYER_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace tileproof {

/// Blanks each `loc(...)`, which would replace an op's position.
std::string prepareText(llvm::StringRef text);

} // namespace tileproof

#endif
