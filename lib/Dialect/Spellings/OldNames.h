// Names that mlir-aie has changed: of dialects, ops, attributes and keywords.

#ifndef TILEPROOF_DIALECT_SPELLINGS_OLDNAMES_H
#define TILEPROOF_DIALECT_SPELLINGS_OLDNAMES_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/OperationSupport.h"

namespace tileproof::aie {

/// Adds `AIE` and `AIEX`, as the dialects were called in 2023. In generic form
/// their ops are parsed as unknown ones, and so keep the properties that the
/// newest ops would drop; the upgrade then rebuilds them.
void registerOldDialects(mlir::DialectRegistry &registry);

/// What a keyword is called now; the same word if it has not changed.
llvm::StringRef newestKeyword(llvm::StringRef word);

/// What an op is called now; the same name if it has not changed.
mlir::OperationName newestOpName(mlir::OperationName name);

/// The attributes that the upgrade replaces on an op.
llvm::ArrayRef<llvm::StringRef> oldAttributeNames(mlir::Operation *op);

/// Until the upgrade, marks an op that the file calls by an old name.
constexpr llvm::StringLiteral renamedMark = "tileproof.renamed";

/// The op that took one object out of an acquire. It is never registered, and
/// lives only until the upgrade.
constexpr llvm::StringLiteral subviewAccessName =
    "aie.objectfifo.subview.access";

} // namespace tileproof::aie

#endif
