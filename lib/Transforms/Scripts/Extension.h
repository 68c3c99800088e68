// The classes of Extension.td.

#ifndef TILEPROOF_TRANSFORMS_SCRIPTS_EXTENSION_H
#define TILEPROOF_TRANSFORMS_SCRIPTS_EXTENSION_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "llvm/Config/llvm-config.h"

static_assert(LLVM_VERSION_MAJOR < 23,
              "later versions have transform.payload and normalized_op");

#include "Transforms/Scripts/AttrInterfaces.h.inc"
#include "Transforms/Scripts/FormsDialect.h.inc"

#include "Transforms/Scripts/OpInterfaces.h.inc"

#define GET_ATTRDEF_CLASSES
#include "Transforms/Scripts/Forms.h.inc"
#define GET_TYPEDEF_CLASSES
#include "Transforms/Scripts/Types.h.inc"
#define GET_OP_CLASSES
#include "Transforms/Scripts/Ops.h.inc"

namespace tileproof::transform {

/// Warns that a rule can be neither proved nor refuted, because of `why`.
void warnUndecided(mlir::Diagnostic why, const llvm::Twine &what);
bool isUndecided(mlir::Diagnostic &diagnostic);

/// Mends `transform.collect_matching` in a context that has the dialect.
void replaceCollectMatching(mlir::MLIRContext *context);

/// The ops whose facts each `transform.tileproof.measure` gave last, by the
/// location of that op.
struct Measured : mlir::transform::TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Measured)
  explicit Measured(mlir::transform::TransformState &state)
      : Extension(state) {}

  llvm::DenseMap<mlir::Location, llvm::SmallVector<mlir::Location>> subjects;
};

} // namespace tileproof::transform

#endif
