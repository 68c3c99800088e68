// Turns MLIR's diagnostics into findings, and back.

#ifndef TILEPROOF_DIALECT_VERIFY_DIAGNOSTICS_H
#define TILEPROOF_DIALECT_VERIFY_DIAGNOSTICS_H

#include "Diagnostics/Finding.h"

#include "mlir/IR/Diagnostics.h"

namespace tileproof {

/// While it lives, the errors of a context go to a report under one rule. Of
/// several at one place only the first is kept; the others follow from it.
class DiagnosticsToReport {
public:
  /// Warnings are dropped unless they are given a rule.
  DiagnosticsToReport(mlir::MLIRContext *context, FindingList &report,
                      Rule errors, std::optional<Rule> warnings = std::nullopt);

  bool sawError() const { return failed; }

private:
  bool failed = false;
  llvm::DenseSet<uint64_t> taken;
  mlir::ScopedDiagnosticHandler handler;
};

/// The text of a diagnostic, in the words of those who write designs.
std::string messageOf(const mlir::Diagnostic &diagnostic);

mlir::Diagnostic toDiagnostic(const Finding &finding,
                              llvm::function_ref<mlir::Location(OpId)> locate);
/// Emits each finding as a diagnostic, at the op in `root` that it is about.
void emitFindings(const FindingList &report, mlir::Operation *root);

} // namespace tileproof

#endif
