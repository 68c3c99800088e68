// Accessors and printers of the ops in RegisterOps.td.

#include "Dialect/IR/RegisterOps.h"

#include "Dialect/IR/Directives.h"

#include "mlir/IR/Builders.h"

// The generated code names the directives without a namespace.
using namespace tileproof::aie;

using namespace mlir;

static ParseResult parseFields(OpAsmParser &parser, NamedAttrList &fields) {
  return parser.parseOptionalAttrDict(fields);
}

/// mlir-aie wants the fields that are zero too.
static void printFields(OpAsmPrinter &printer, Operation *,
                        DictionaryAttr fields) {
  printer.printOptionalAttrDict(fields.getValue());
}

#define GET_OP_CLASSES
#include "Dialect/IR/RegisterOps.cpp.inc"

namespace tileproof::aiex {

void AiexDialect::addRegisterOps() {
  addOperations<
#define GET_OP_LIST
#include "Dialect/IR/RegisterOps.cpp.inc"
      >();
}

void Write32Op::print(OpAsmPrinter &printer) { printWords(printer, *this); }

void MaskWrite32Op::print(OpAsmPrinter &printer) { printWords(printer, *this); }

void AddressPatchOp::print(OpAsmPrinter &printer) {
  printer << '(' << getArgPlus() << " : " << getArgPlus().getType() << ')';
  if (Value address = getAddrVal())
    printer << " addr " << address << " : " << address.getType();
  if (Value buffer = getBuffer())
    printer << " buffer " << buffer << " : " << buffer.getType();
  printer.printOptionalAttrDict((*this)->getAttrs(), {"operandSegmentSizes"});
}

void PushQueueOp::print(OpAsmPrinter &printer) {
  printer << '(' << getColumn() << ", " << getRow() << ", "
          << stringifyChannelDir(getDirection()) << " : " << getChannel()
          << ") bd_id " << getBdId() << " repeat " << getRepeatCount();
  printer.printOptionalAttrDict((*this)->getAttrs(),
                                {"column", "row", "direction", "channel"});
  printer << " : " << getOperandTypes();
}

} // namespace tileproof::aiex
