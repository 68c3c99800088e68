#include "Dialect/Spellings/OldNames.h"

#include "Dialect/Directives.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace tileproof::aie {

StringRef newestKeyword(StringRef word) {
  return llvm::StringSwitch<StringRef>(word)
      .Case("Ctrl", "TileControl")
      .Case("toStream", "dimensionsToStream")
      .Case("fromStream", "dimensionsFromStream")
      .Cases({"ipu", "npu", "npu1_4col"}, "npu1")
      .Default(word);
}

/// `%subview[1] : !aie.objectfifosubview<T> -> T`.
static ParseResult parseSubviewAccess(OpAsmParser &parser,
                                      OperationState &state) {
  Operand subview;
  int32_t index = 0;
  Type from;
  Type to;
  if (parser.parseOperand(subview) || parser.parseLSquare() ||
      parser.parseInteger(index) || parser.parseRSquare() ||
      parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(from) || parser.parseArrow() ||
      parser.parseType(to))
    return failure();
  state.addAttribute("index", parser.getBuilder().getI32IntegerAttr(index));
  state.addTypes(to);
  return parser.resolveOperand(subview, from, state.operands);
}

std::optional<Dialect::ParseOpHook>
AieDialect::getParseOperationHook(StringRef name) const {
  if (name == subviewAccessName)
    return ParseOpHook(parseSubviewAccess);
  return std::nullopt;
}

/// A subview is read as a fifo's type, which no value has in the newest form.
Type AieDialect::parseType(DialectAsmParser &parser) const {
  SMLoc at = parser.getCurrentLocation();
  StringRef name;
  if (parser.parseKeyword(&name))
    return {};
  if (name.equals_insensitive("objectfifo") ||
      name.equals_insensitive("objectfifosubview"))
    return FifoType::parse(parser);
  parser.emitError(at, "the aie dialect has no type '") << name << "'";
  return {};
}

} // namespace tileproof::aie

std::optional<Dialect::ParseOpHook>
tileproof::aiex::AiexDialect::getParseOperationHook(StringRef) const {
  return std::nullopt;
}
