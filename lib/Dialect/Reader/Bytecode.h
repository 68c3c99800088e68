// Reads MLIR's bytecode.

#ifndef TILEPROOF_DIALECT_READER_BYTECODE_H
#define TILEPROOF_DIALECT_READER_BYTECODE_H

#include "Dialect/Reader/TextLayer.h"

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace tileproof {

bool isBytecode(llvm::StringRef bytes);

/// The text of a bytecode file in generic form, so that it takes the same way
/// as any other text, old spellings included. Nothing if it cannot be read,
/// and then `problem` says why.
std::optional<std::string> bytecodeToText(llvm::StringRef bytes,
                                          Locations locations,
                                          std::string &problem);

/// That starts the command with this word, and the command then calls
/// `serveBytecode` and ends with its result.
constexpr const char *bytecodeCommand = "--bytecode-to-text";
int serveBytecode();

} // namespace tileproof

#endif
