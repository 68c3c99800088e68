// tileproof lsp: a language server for designs and vISA.

#ifndef TILEPROOF_TOOL_LSP_LSP_H
#define TILEPROOF_TOOL_LSP_LSP_H

#include "Diagnostics/SourceText.h"

namespace tileproof::lsp {

/// Speaks the protocol on the standard streams, and tells whether the editor
/// ended it in order. `program` is tileproof, whose `check` gets the options.
bool serve(const std::string &program, std::vector<std::string> checkOptions);

/// What the checker knows of the fifo, the tile or the register address on a
/// line; empty if there is none. The server asks another process for this.
std::string describeLine(const SourceText &source, uint32_t line);

} // namespace tileproof::lsp

#endif
