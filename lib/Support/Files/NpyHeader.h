// The header of NumPy's .npy format. What follows it is left to ArrayFile.h.

#ifndef TILEPROOF_SUPPORT_FILES_NPYHEADER_H
#define TILEPROOF_SUPPORT_FILES_NPYHEADER_H

#include "Support/Files/ArrayType.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace tileproof {

constexpr llvm::StringLiteral npyMagic = "\x93NUMPY";

struct NpyHeader {
  ArrayType type;
  bool bigEndian = false;
  /// Whether the first index varies fastest.
  bool fortranOrder = false;
  /// Where in the file the elements start.
  size_t dataOffset = 0;
};

/// Reads the header that `file` starts with. An error gives the cause alone.
llvm::Expected<NpyHeader> parseNpyHeader(llvm::StringRef file);

/// The header for little-endian, row-major elements. Blanks make it as long as
/// an earlier one of `leastBytes`.
std::string printNpyHeader(const ArrayType &type, size_t leastBytes = 0);

} // namespace tileproof

#endif
