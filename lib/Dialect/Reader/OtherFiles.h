// Recognises the files that people pass in place of MLIR.

#ifndef TILEPROOF_DIALECT_READER_OTHERFILES_H
#define TILEPROOF_DIALECT_READER_OTHERFILES_H

#include "Diagnostics/SourceText.h"

#include <optional>

namespace tileproof {

/// For a file that does not parse, or that holds no op: what it is and how to
/// get the MLIR. Nothing if it seems to be meant as MLIR.
std::optional<std::string> describeOtherFile(const SourceText &source);

} // namespace tileproof

#endif
