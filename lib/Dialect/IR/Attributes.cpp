// The attributes and the type of the aie dialect.

#include "Dialect/IR/Dialects.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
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
