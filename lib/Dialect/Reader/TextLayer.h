// The layer in front of MLIR's parser. It never moves a character to another
// line or an op to another column, so positions hold for the file as given.

#ifndef TILEPROOF_DIALECT_READER_TEXTLAYER_H
#define TILEPROOF_DIALECT_READER_TEXTLAYER_H

#include "Diagnostics/Finding.h"

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace tileproof {

/// MLIR parses, prints and walks by recursion, so depth is limited. The first
/// two count what aliases stand for.
constexpr uint32_t maxNesting = 256;
constexpr uint64_t maxAliasBytes = uint64_t{256} << 20;
constexpr uint32_t maxAffineOperators = 1000;
/// At `%name#N` the parser makes room for N values, whatever `%name` is.
constexpr uint32_t maxResultNumber = 1000;
/// A resource starts with the alignment that the parser allocates it with.
constexpr uint32_t maxResourceAlignment = 4096;

enum class Locations : uint8_t { Blank, Keep };

/// Gives the text that MLIR 22 can parse, or reports that a limit is passed:
/// - each `loc(...)`, which would replace an op's position, is blanked;
/// - LLVM 24's clauses of `memref` and `vector` ops are put in braces;
/// - what IREE puts around a device is blanked;
/// - a `keep_pkt_header` that is a string becomes `true`;
/// - aie and aiex ops in generic form move to the dialects of OldNames.h.
std::optional<std::string>
prepareText(llvm::StringRef text, Locations locations, FindingList &report);

} // namespace tileproof

#endif
