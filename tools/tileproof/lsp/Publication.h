// The findings of one run of `check`, in the protocol's terms.

#ifndef TILEPROOF_TOOL_LSP_PUBLICATION_H
#define TILEPROOF_TOOL_LSP_PUBLICATION_H

#include "lsp/Runner.h"

namespace tileproof::lsp {

/// More would help no reader, and each takes about 70 KB on its way.
constexpr size_t mostDiagnostics = 1000;

struct QuickFix {
  /// Those of the finding and its notes, from 0.
  std::vector<int> lines;
  llvm::json::Object action;
};

struct Publication {
  llvm::json::Array diagnostics;
  std::vector<QuickFix> fixes;
};

/// A run that gave no report becomes one warning that says why.
Publication publicationOf(const Outcome &run, const Document &document,
                          const std::string &uri);

} // namespace tileproof::lsp

#endif
