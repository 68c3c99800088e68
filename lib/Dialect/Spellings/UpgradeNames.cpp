// Rebuilds the ops that were given in generic form.

#include "Dialect/IR/Directives.h"
#include "Dialect/IR/SequenceOps.h"
#include "Dialect/Spellings/OldNames.h"
#include "Dialect/Spellings/Steps.h"

using namespace mlir;

namespace tileproof::aie {

/// Ops have gained groups of optional operands, always at the end.
static void fillOperandGroups(OperationState &state) {
  StringRef name = state.name.getStringRef();
  auto operands = static_cast<int32_t>(state.operands.size());
  SmallVector<int32_t, 6> groups;
  if (name == DmaBdOp::getOperationName())
    groups = {1, 0, 0, 0, 0, 0};
  else if (name == aiex::ConfigureTaskOp::getOperationName())
    groups = {1, 0, 0};
  else if (name == aiex::AddressPatchOp::getOperationName() && operands > 0)
    groups = {operands - 1, 1, 0};
  else
    return;
  if (auto given = dyn_cast_or_null<DenseI32ArrayAttr>(
          state.attributes.get("operandSegmentSizes")))
    llvm::copy(given.asArrayRef().take_front(groups.size()), groups.begin());
  state.attributes.set("operandSegmentSizes",
                       DenseI32ArrayAttr::get(state.getContext(), groups));
}

static void rebuild(Operation *old) {
  OperationState state(old->getLoc(), newestOpName(old->getName()),
                       old->getOperands(), old->getResultTypes(),
                       old->getAttrs(), old->getSuccessors());
  if (auto properties =
          dyn_cast_or_null<DictionaryAttr>(old->getPropertiesAsAttribute()))
    for (NamedAttribute each : properties)
      state.attributes.set(each.getName(), each.getValue());
  if (state.name.getStringRef() != old->getName().getStringRef().lower() &&
      state.name.isRegistered())
    state.attributes.set(renamedMark, old->getName().getIdentifier());
  if (state.name.getStringRef() == FifoAcquireOp::getOperationName() &&
      !state.attributes.get("size"))
    state.attributes.set("size", Builder(old).getI32IntegerAttr(
                                     static_cast<int32_t>(state.types.size())));
  // An allocation used to refer to a global, and is now the symbol itself.
  if (auto name =
          dyn_cast_or_null<FlatSymbolRefAttr>(state.attributes.get("sym_name"));
      name &&
      state.name.getStringRef() == ShimDmaAllocationOp::getOperationName())
    state.attributes.set("sym_name", name.getAttr());
  fillOperandGroups(state);
  // An attribute of the wrong kind is reported here, and then left out.
  (void)state.name.verifyInherentAttrs(state.attributes, [&] {
    return old->emitError() << "'" << state.name << "' op ";
  });
  for (Region &region : old->getRegions())
    state.addRegion()->takeBody(region);
  old->replaceAllUsesWith(OpBuilder(old).create(state));
  old->erase();
}

void rebuildGenericOps(ModuleOp module) {
  Dialect *oldAie = module.getContext()->getLoadedDialect("AIE");
  Dialect *oldAiex = module.getContext()->getLoadedDialect("AIEX");
  if (!oldAie && !oldAiex)
    return;
  module.walk([&](Operation *op) {
    if (op->getDialect() &&
        llvm::is_contained({oldAie, oldAiex}, op->getDialect()))
      rebuild(op);
  });
}

} // namespace tileproof::aie
