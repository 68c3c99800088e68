// Finds the line on which MLIR's parser crashes.

#ifndef TILEPROOF_DIALECT_READER_PARSERCRASH_H
#define TILEPROOF_DIALECT_READER_PARSERCRASH_H

#include "Diagnostics/Finding.h"

#include "mlir/IR/DialectRegistry.h"

namespace tileproof {

/// Runs `parse`, which gives `text` to MLIR's parser with these dialects. If
/// that crashes, it adds a syntax error.
void guardParser(llvm::StringRef text, const mlir::DialectRegistry &dialects,
                 FindingList &report, llvm::function_ref<void()> parse);

} // namespace tileproof

#endif
