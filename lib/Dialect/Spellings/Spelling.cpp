#include "Dialect/Spellings/Spelling.h"

#include "Dialect/Spellings/Downgrade.h"

#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace tileproof::aie {
namespace {

/// A string is text, a number an operand, and a dictionary the attributes.
constexpr llvm::StringLiteral piecesName = "pieces";

struct SpelledOp : Op<SpelledOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SpelledOp)
  using Op::Op;

  static constexpr llvm::StringLiteral getOperationName() {
    return "spelled.op";
  }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  /// Unlike a `print` method, this also prints the op's name.
  static OperationName::PrintAssemblyFn getPrintAssemblyFn() {
    return [](Operation *op, OpAsmPrinter &printer, StringRef) {
      for (Attribute piece : op->getAttrOfType<ArrayAttr>(piecesName)) {
        if (auto text = dyn_cast<StringAttr>(piece))
          printer << text.getValue();
        else if (auto number = dyn_cast<IntegerAttr>(piece))
          printer << op->getOperand(number.getInt());
        else
          printer.printOptionalAttrDict(cast<DictionaryAttr>(piece).getValue());
      }
    };
  }
};

struct SpelledDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SpelledDialect)
  static constexpr llvm::StringLiteral getDialectNamespace() {
    return "spelled";
  }
  explicit SpelledDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<SpelledDialect>()) {
    addOperations<SpelledOp>();
  }
};

} // namespace

void registerSpelledDialect(DialectRegistry &registry) {
  registry.insert<SpelledDialect>();
}

Spelling::Spelling(Operation *op, ArrayRef<StringRef> omitted)
    : attributes(op->getAttrDictionary()), op(op), builder(op),
      text(op->getName().getStringRef()) {
  attributes.erase("operandSegmentSizes");
  for (StringRef name : omitted)
    attributes.erase(name);
}

void Spelling::add(Attribute piece) {
  pieces.push_back(builder.getStringAttr(std::exchange(text, "")));
  if (piece)
    pieces.push_back(piece);
}

Spelling &Spelling::operator<<(Attributes) {
  add(attributes.getDictionary(op->getContext()));
  return *this;
}

Spelling &Spelling::operator<<(Value operand) {
  add(builder.getIndexAttr(std::ssize(operands)));
  operands.push_back(operand);
  return *this;
}

Operation *Spelling::create(TypeRange results) {
  add(nullptr);
  return builder.create(
      op->getLoc(), builder.getStringAttr(SpelledOp::getOperationName()),
      operands, results,
      builder.getNamedAttr(piecesName, builder.getArrayAttr(pieces)));
}

void Spelling::replace() {
  llvm::SmallSetVector<Operation *, 4> constants;
  for (Value operand : op->getOperands())
    if (Operation *source = operand.getDefiningOp();
        source && source->hasTrait<OpTrait::ConstantLike>())
      constants.insert(source);
  op->replaceAllUsesWith(create(op->getResultTypes()));
  op->erase();
  for (Operation *constant : constants)
    if (constant->use_empty())
      constant->erase();
}

} // namespace tileproof::aie
