// The attributes and the type of the aie dialect.

#include "Dialect/IR/Dialects.h"
#include "Dialect/IR/Unknown.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"

#define GET_ATTRDEF_CLASSES
#include "Dialect/IR/Attributes.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "Dialect/IR/AieTypes.cpp.inc"

using namespace mlir;

namespace tileproof::aie {

void AieDialect::addAttributesAndTypes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "Dialect/IR/Attributes.cpp.inc"
      >();
  addTypes<FifoType>();
}

void AieDialect::printType(Type type, DialectAsmPrinter &printer) const {
  (void)generatedTypePrinter(type, printer);
}

Attribute AieDialect::parseAttribute(DialectAsmParser &parser,
                                     Type type) const {
  SMLoc at = parser.getCurrentLocation();
  StringRef name;
  Attribute attribute;
  if (!generatedAttributeParser(parser, &name, type, attribute).has_value())
    notModelled(parser.emitError(at), "the attribute '#aie." + name + "'");
  return attribute;
}

void AieDialect::printAttribute(Attribute attribute,
                                DialectAsmPrinter &printer) const {
  (void)generatedAttributePrinter(attribute, printer);
}

/// Until January 2024 the two were `wrap` and `step`, and at first unnamed.
Attribute DimensionAttr::parse(AsmParser &parser, Type) {
  std::array<std::optional<uint32_t>, 2> numbers;
  size_t place = 0;
  auto parseOne = [&]() -> ParseResult {
    SMLoc at = parser.getCurrentLocation();
    StringRef name;
    if (succeeded(parser.parseOptionalKeyword(&name))) {
      place = llvm::StringSwitch<size_t>(name)
                  .Cases({"size", "wrap"}, 0)
                  .Cases({"stride", "step"}, 1)
                  .Default(numbers.size());
      if (parser.parseEqual())
        return failure();
    }
    if (place >= numbers.size() || numbers[place])
      return parser.emitError(at, "a dimension has one size and one stride");
    return parser.parseInteger(numbers[place++].emplace());
  };
  if (parser.parseLess() || parseOne() || parser.parseComma() || parseOne() ||
      parser.parseGreater())
    return {};
  return get(parser.getContext(), *numbers[0], *numbers[1]);
}

void DimensionAttr::print(AsmPrinter &printer) const {
  printer << "<size = " << getSize() << ", stride = " << getStride() << '>';
}

Attribute ReleaseStrategyAttr::parse(AsmParser &parser, Type) {
  StringRef name;
  if (parser.parseLess() || parser.parseKeyword(&name) || parser.parseGreater())
    return {};
  return get(parser.getContext(), name);
}

void ReleaseStrategyAttr::print(AsmPrinter &printer) const {
  printer << '<' << getName() << '>';
}

TraceEventAttr TraceEventAttr::parseBare(AsmParser &parser) {
  std::string quoted;
  if (succeeded(parser.parseOptionalString(&quoted))) {
    auto [table, name] = StringRef(quoted).split("::");
    return table.size() == quoted.size()
               ? get(parser.getContext(), "", quoted)
               : get(parser.getContext(), table, name);
  }
  SMLoc at = parser.getCurrentLocation();
  StringRef table;
  StringRef name;
  if (failed(parser.parseOptionalKeyword(&table)) ||
      failed(parser.parseOptionalColon()) ||
      failed(parser.parseOptionalColon()) ||
      failed(parser.parseOptionalKeyword(&name))) {
    parser.emitError(at, "expected an event, such as \"INSTR_EVENT_0\" or "
                         "CoreEventAIE2::INSTR_EVENT_0");
    return {};
  }
  return get(parser.getContext(), table, name);
}

void TraceEventAttr::printBare(AsmPrinter &printer) const {
  printer.printString(getTable().empty()
                          ? getName().str()
                          : (getTable() + "::" + getName()).str());
}

Attribute TraceEventAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  TraceEventAttr event = parseBare(parser);
  return event && succeeded(parser.parseGreater()) ? event : nullptr;
}

void TraceEventAttr::print(AsmPrinter &printer) const {
  printer << '<';
  printBare(printer);
  printer << '>';
}

} // namespace tileproof::aie
