// transform.collect_matching. That of MLIR 22 crashes when its matcher fails
// definitely, as one does that measures a design which does not fit.

#include "Transforms/Scripts/Extension.h"

#include "Elaborate/DeviceContext.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace mlir;
using namespace mlir::transform;

namespace tileproof::transform {

/// Appends what `matcher` yields for `subject` to `found`, if it matches.
static DiagnosedSilenceableFailure
collect(CollectMatchingOp op, Block &matcher, Operation *subject,
        TransformState &state,
        MutableArrayRef<SmallVector<MappedValue>> found) {
  auto scope = state.make_region_scope(*matcher.getParent());
  if (failed(state.mapBlockArguments(matcher.getArgument(0), subject)))
    return DiagnosedSilenceableFailure::definiteFailure();
  for (Operation &step : matcher.without_terminator()) {
    if (!isa<MatchOpInterface>(step))
      return emitDefiniteFailure(&step) << "a matcher cannot hold this op";
    DiagnosedSilenceableFailure result =
        state.applyTransform(cast<TransformOpInterface>(step));
    if (result.isDefiniteFailure())
      return result;
    if (result.isSilenceableFailure()) {
      (void)result.silence();
      return result;
    }
  }
  SmallVector<SmallVector<MappedValue>> yielded;
  mlir::transform::detail::prepareValueMappings(
      yielded, matcher.getTerminator()->getOperands(), state);
  for (auto [number, values] : llvm::enumerate(yielded)) {
    if (values.size() != 1)
      return op.emitSilenceableError()
             << "the matcher gives " << values.size() << " values for result "
             << number << ", and must give one";
    found[number].push_back(values.front());
  }
  return DiagnosedSilenceableFailure::success();
}

static DiagnosedSilenceableFailure apply(const TransformOpInterface::Concept *,
                                         Operation *self, TransformRewriter &,
                                         TransformResults &results,
                                         TransformState &state) {
  auto op = cast<CollectMatchingOp>(self);
  auto matcher = SymbolTable::lookupNearestSymbolFrom<FunctionOpInterface>(
      op, op.getMatcher());
  if (matcher.isExternal())
    return op.emitDefiniteFailure() << op.getMatcher() << " has no body";
  // A matcher changes nothing.
  FixedModules fixed;
  SmallVector<Operation *> subjects;
  for (Operation *root : state.getPayloadOps(op.getRoot()))
    root->walk([&](Operation *each) { subjects.push_back(each); });
  SmallVector<SmallVector<MappedValue>> found(op.getNumResults());
  for (Operation *subject : subjects)
    if (DiagnosedSilenceableFailure result =
            collect(op, matcher.front(), subject, state, found);
        !result.succeeded())
      return result;
  for (auto [result, values] : llvm::zip_equal(op->getResults(), found))
    results.setMappedValues(result, values);
  return DiagnosedSilenceableFailure::success();
}

void replaceCollectMatching(MLIRContext *context) {
  OperationName(CollectMatchingOp::getOperationName(), context)
      .getInterface<TransformOpInterface>()
      ->apply = apply;
}

} // namespace tileproof::transform
