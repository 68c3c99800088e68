// Names that mlir-aie has changed: of ops, types and keywords.

#ifndef TILEPROOF_DIALECT_SPELLINGS_OLDNAMES_H
#define TILEPROOF_DIALECT_SPELLINGS_OLDNAMES_H

#include "llvm/ADT/StringRef.h"

namespace tileproof::aie {

/// What a keyword is called now; the same word if it has not changed.
llvm::StringRef newestKeyword(llvm::StringRef word);

/// The op that took one object out of an acquire. It is never registered, and
/// lives only until the upgrade.
constexpr llvm::StringLiteral subviewAccessName =
    "aie.objectfifo.subview.access";

} // namespace tileproof::aie

#endif
