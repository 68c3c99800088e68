#include "Dialect/IR/VectorDialects.h"

#include "Dialect/IR/Directives.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"

using namespace mlir;

namespace tileproof::aie {

/// `[%i, %j]` adds indices, and `[mode]` is a shuffle's pattern.
static ParseResult parseSubscript(OpAsmParser &parser, OperationState &state,
                                  SmallVectorImpl<Operand> &indices) {
  if (failed(parser.parseOptionalLSquare()))
    return success();
  StringRef mode;
  if (succeeded(parser.parseOptionalKeyword(&mode)))
    state.addAttribute("mode", parser.getBuilder().getStringAttr(mode));
  return failure(parser.parseOperandList(indices) || parser.parseRSquare());
}

/// Every such op is `operands attributes : types`. The last type is that of the
/// result, and of the operands that have none of their own.
static ParseResult parseVectorOp(OpAsmParser &parser, OperationState &state) {
  SmallVector<Operand> operands;
  SmallVector<Operand> indices;
  SmallVector<Type> types;
  if (parser.parseCommaSeparatedList([&] {
        return failure(parser.parseOperand(operands.emplace_back()) ||
                       parseSubscript(parser, state, indices));
      }) ||
      parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonTypeList(types) ||
      (succeeded(parser.parseOptionalKeyword("into")) &&
       parser.parseType(types.emplace_back())))
    return failure();
  state.addTypes(types.back());
  bool alike = state.name.stripDialect() == "concat";
  for (auto [i, operand] : llvm::enumerate(operands))
    if (parser.resolveOperand(operand,
                              types[alike ? 0 : std::min(i, types.size() - 1)],
                              state.operands))
      return failure();
  return parser.resolveOperands(indices, parser.getBuilder().getIndexType(),
                                state.operands);
}

namespace {

class OpaqueDialect : public Dialect {
public:
  OpaqueDialect(StringRef name, MLIRContext *context, TypeID id)
      : Dialect(name, context, id) {
    allowUnknownOperations();
    allowUnknownTypes();
  }

  std::optional<ParseOpHook> getParseOperationHook(StringRef) const override {
    return ParseOpHook(parseVectorOp);
  }

  Attribute parseAttribute(DialectAsmParser &parser, Type) const override {
    MLIRContext *context = getContext();
    return OpaqueAttr::get(StringAttr::get(context, getNamespace()),
                           parser.getFullSymbolSpec(), NoneType::get(context));
  }
};

} // namespace

void registerVectorDialects(DialectRegistry &registry) {
  constexpr std::array<llvm::StringLiteral, 3> names = {"aievec", "aievec_aie1",
                                                        "xllvm"};
  static std::array<SelfOwningTypeID, names.size()> ids;
  for (auto [i, name] : llvm::enumerate(names)) {
    TypeID id = ids[i];
    registry.insert(id, name, [id, name = name](MLIRContext *context) {
      return context->getOrLoadDialect(name, id, [&] {
        return std::make_unique<OpaqueDialect>(name, context, id);
      });
    });
  }
}

} // namespace tileproof::aie
