// Turns MLIR's diagnostics into findings.

#ifndef TILEPROOF_VERIFY_DIAGNOSTICS_H
#define TILEPROOF_VERIFY_DIAGNOSTICS_H

#include "Findings/Finding.h"

#include "mlir/IR/Diagnostics.h"

namespace tileproof {

/// While it lives, the errors of a context go to a report under one rule. Of
/// several at one place only the first is kept; the others follow from it.
class DiagnosticsToReport {
public:
  /// Warnings are dropped unless they are given a rule.
  DiagnosticsToReport(mlir::MLIRContext *context, Report &report, Rule errors,
                      std::optional<Rule> warnings = std::nullopt);

  bool sawError() const { return failed; }

private:
  bool failed = false;
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> taken;
  mlir::ScopedDiagnosticHandler handler;
};

} // namespace tileproof

#endif
