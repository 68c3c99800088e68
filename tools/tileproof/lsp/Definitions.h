// Finds where a name is defined, by the look of the text.

#ifndef TILEPROOF_TOOL_LSP_DEFINITIONS_H
#define TILEPROOF_TOOL_LSP_DEFINITIONS_H

#include "lsp/Document.h"

namespace tileproof::lsp {

/// For a value, a symbol or a block of a design, and a variable or a label of
/// vISA.
std::optional<Word> findDefinition(const Document &document, Word name);

/// The nearest line up to `from` that has `text`, in any letter case; else 0.
uint32_t lineBefore(const Document &document, uint32_t from,
                    llvm::StringRef text);

} // namespace tileproof::lsp

#endif
