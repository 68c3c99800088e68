// IREE's back end for the AI Engine leaves its own ops and attributes around a
// device. They are for its runtime, and say nothing about the design.

#ifndef TILEPROOF_DIALECT_READER_IREEWRAPPERS_H
#define TILEPROOF_DIALECT_READER_IREEWRAPPERS_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace tileproof {

/// The text with only its devices, the modules around them and the aliases that
/// they may use, each where it was. Other text is left as it is.
std::optional<std::string> withoutIreeWrappers(llvm::StringRef text);

} // namespace tileproof

#endif
