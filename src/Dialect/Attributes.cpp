// The attributes and the type of the aie dialect.

#include "Dialect/Dialects.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#define GET_ATTRDEF_CLASSES
#include "Dialect/Attributes.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "Dialect/AieTypes.cpp.inc"

using namespace mlir;

namespace tileproof::aie {

void AieDialect::addAttributesAndTypes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "Dialect/Attributes.cpp.inc"
      >();
  addTypes<FifoType>();
}

void AieDialect::printType(Type type, DialectAsmPrinter &printer) const {
  (void)generatedTypePrinter(type, printer);
}

Attribute TraceEventAttr::parse(AsmParser &parser, Type) {
  std::string table;
  std::string name;
  if (parser.parseLess() || parser.parseKeywordOrString(&name))
    return {};
  if (succeeded(parser.parseOptionalColon())) {
    table = std::move(name);
    if (parser.parseColon() || parser.parseKeywordOrString(&name))
      return {};
  }
  if (parser.parseGreater())
    return {};
  return get(parser.getContext(), table, name);
}

void TraceEventAttr::print(AsmPrinter &printer) const {
  printer << '<';
  if (getTable().empty()) {
    printer.printString(getName());
  } else {
    printer.printKeywordOrString(getTable());
    printer << "::";
    printer.printKeywordOrString(getName());
  }
  printer << '>';
}

} // namespace tileproof::aie
