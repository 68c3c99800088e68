// The attributes by which an op silences rules, or makes them errors.

#ifndef TILEPROOF_DRIVER_OPSEVERITIES_H
#define TILEPROOF_DRIVER_OPSEVERITIES_H

#include "Diagnostics/RulePolicy.h"

#include "mlir/IR/BuiltinOps.h"

namespace tileproof {

/// Adds each `tileproof.ignore` and `tileproof.error`, for its op and the ops
/// inside that, and reports those that it does not understand. Call it before
/// the module is rewritten.
void addOpSeverities(mlir::ModuleOp module, RulePolicy &policy,
                     FindingList &report);

} // namespace tileproof

#endif
