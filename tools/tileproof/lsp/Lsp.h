// tileproof lsp: a language server for designs and vISA.

#ifndef TILEPROOF_TOOL_LSP_LSP_H
#define TILEPROOF_TOOL_LSP_LSP_H

#include <string>
#include <vector>

namespace tileproof::lsp {

/// Speaks the protocol on the standard streams, and tells whether the editor
/// ended it in order. `program` is tileproof, whose `check` gets the options.
bool serve(const std::string &program, std::vector<std::string> checkOptions);

} // namespace tileproof::lsp

#endif
