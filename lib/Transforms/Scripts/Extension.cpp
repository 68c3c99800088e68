// The machinery of normal forms, and the registration of the whole extension.

#include "Transforms/Scripts/Extension.h"

#include "Elaborate/DeviceContext.h"
#include "Transforms/Scripts/Scripts.h"

#include "mlir/Dialect/Linalg/TransformOps/DialectExtension.h"
#include "mlir/Dialect/Transform/DebugExtension/DebugExtension.h"

using namespace mlir;

// The transform dialect finds its extensions' types through a table instead.
[[maybe_unused]] static OptionalParseResult
generatedTypeParser(AsmParser &parser, StringRef *mnemonic, Type &value);
[[maybe_unused]] static LogicalResult generatedTypePrinter(Type def,
                                                           AsmPrinter &printer);

#include "Transforms/Scripts/AttrInterfaces.cpp.inc"
#include "Transforms/Scripts/FormsDialect.cpp.inc"
#include "Transforms/Scripts/OpInterfaces.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "Transforms/Scripts/Forms.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "Transforms/Scripts/Types.cpp.inc"
#define GET_OP_CLASSES
#include "Transforms/Scripts/Ops.cpp.inc"

namespace tileproof::transform {

void FormsDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "Transforms/Scripts/Forms.cpp.inc"
      >();
}

/// Two attributes of one class clash, whatever their parameters.
static LogicalResult checkDistinct(function_ref<InFlightDiagnostic()> emitError,
                                   ArrayRef<NormalFormAttrInterface> forms) {
  llvm::SmallDenseMap<TypeID, Attribute> seen;
  for (NormalFormAttrInterface form : forms) {
    auto [first, isNew] = seen.try_emplace(form.getTypeID(), form);
    if (isNew)
      continue;
    InFlightDiagnostic error = emitError();
    error << "duplicate normal form: " << form;
    error.attachNote() << "previous instance: " << first->second;
    return error;
  }
  return success();
}

/// Goes on after a violation, so that all of them are reported.
static DiagnosedSilenceableFailure
checkForms(ArrayRef<NormalFormAttrInterface> forms, ArrayRef<Operation *> ops,
           Location asker) {
  FixedModules fixed;
  SmallVector<Diagnostic> violations;
  for (Operation *op : ops)
    for (NormalFormAttrInterface form : forms) {
      ScopedDiagnosticHandler annotate(op->getContext(), [&](Diagnostic &each) {
        if (isUndecided(each))
          each.attachNote(asker) << form << " is asked for here";
        return failure();
      });
      DiagnosedSilenceableFailure result = form.checkOperation(op);
      if (result.isDefiniteFailure())
        return result;
      size_t earlier = violations.size();
      if (result.isSilenceableFailure())
        result.takeDiagnostics(violations);
      for (Diagnostic &each : llvm::drop_begin(violations, earlier))
        each.attachNote(asker) << form << " is asked for here";
    }
  if (violations.empty())
    return DiagnosedSilenceableFailure::success();
  return DiagnosedSilenceableFailure::silenceableFailure(std::move(violations));
}

LogicalResult
NormalizedOpType::verify(function_ref<InFlightDiagnostic()> emitError,
                         ArrayRef<NormalFormAttrInterface> forms) {
  return checkDistinct(emitError, forms);
}

DiagnosedSilenceableFailure
NormalizedOpType::checkPayload(Location loc,
                               ArrayRef<Operation *> payload) const {
  auto unproved = [&](Operation *op) {
    SmallVector<NormalFormAttrInterface> guaranteed;
    if (auto container = dyn_cast<NormalFormCheckedOpInterface>(op))
      container.getCheckedNormalForms(guaranteed);
    return llvm::any_of(getForms(), [&](NormalFormAttrInterface form) {
      return !llvm::is_contained(guaranteed, form);
    });
  };
  return checkForms(getForms(), llvm::filter_to_vector(payload, unproved), loc);
}

void PayloadOp::getCheckedNormalForms(
    SmallVectorImpl<NormalFormAttrInterface> &forms) {
  llvm::append_range(forms,
                     getNormalForms().getAsRange<NormalFormAttrInterface>());
}

LogicalResult PayloadOp::verify() {
  for (Attribute each : getNormalForms())
    if (!isa<NormalFormAttrInterface>(each))
      return emitOpError("lists ") << each << ", which is not a normal form";
  SmallVector<NormalFormAttrInterface> forms;
  getCheckedNormalForms(forms);
  return checkDistinct([&] { return emitError(); }, forms);
}

LogicalResult PayloadOp::verifyRegions() {
  SmallVector<NormalFormAttrInterface> forms;
  getCheckedNormalForms(forms);
  return checkForms(forms, getOperation(), getLoc()).checkAndReport();
}

namespace {

struct Extension : mlir::transform::TransformDialectExtension<Extension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Extension)
  using Base::Base;

  void init() {
    declareDependentDialect<FormsDialect>();
    registerTypes<NormalizedOpType>();
    registerTransformOps<PayloadOp, MeasureOp, ReportOp>();
    addCustomInitializationStep(replaceCollectMatching);
  }
};

} // namespace

void registerScriptDialects(DialectRegistry &registry) {
  registry.insert<mlir::transform::TransformDialect, FormsDialect>();
  registry.addExtensions<Extension>();
  // It has transform.structured.match.
  linalg::registerTransformDialectExtension(registry);
  mlir::transform::registerDebugExtension(registry);
}

} // namespace tileproof::transform
