// Reads a design of any vintage into verified IR of the newest form.

#ifndef TILEPROOF_DIALECT_READER_READER_H
#define TILEPROOF_DIALECT_READER_READER_H

#include "Diagnostics/Finding.h"
#include "Diagnostics/SourceText.h"
#include "Dialect/IR/OpIds.h"
#include "Dialect/Verify/Verify.h"
#include "Target/Compiler.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <memory>

namespace tileproof {

/// A context, without threads, that loads a design's dialects as it meets them.
std::unique_ptr<mlir::MLIRContext> makeContext();

/// The ops in their newest form, not yet verified. Null if the file cannot be
/// parsed, which a finding then says. Every later stage applies the rules of
/// `compiler`, which the context keeps for one design at a time.
mlir::OwningOpRef<mlir::ModuleOp> parseDesign(mlir::MLIRContext &context,
                                              const SourceText &source,
                                              const CompilerChoice &compiler,
                                              FindingList &report);

/// Verifies what that gave. False if `report` has an error, or if the design
/// could not be followed, which a finding then says. `--stop-after=verify` asks
/// for `Strictness::OwnRules`, after which the module cannot be elaborated.
bool acceptDesign(mlir::ModuleOp module, const SourceText &source,
                  Strictness strictness, FindingList &report);

/// Gives each finding whose op has a `loc(...)` a note that names that source,
/// most often a line of Python. Call it once the report is complete.
void addSourceNotes(const SourceText &source, FindingList &report);

/// The design in a build folder: an entry of IRON's cache, or aiecc's project
/// folder. Of several, it is the one nearest to what its author wrote.
llvm::Expected<std::string> findDesign(const std::string &folder);

} // namespace tileproof

#endif
