// Accessors and printers of the ops in SequenceOps.td.

#include "Dialect/IR/SequenceOps.h"

#include "Dialect/IR/Directives.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

// The generated code names the directives without a namespace.
using namespace tileproof::aie;

using namespace mlir;

/// `(i32, i64)`. Unlike MLIR's own list of types, it may be empty.
static ParseResult parseTypes(OpAsmParser &parser,
                              SmallVectorImpl<Type> &types) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, [&] {
    return parser.parseType(types.emplace_back());
  });
}

static void printTypes(OpAsmPrinter &printer, Operation *, TypeRange types) {
  printer << '(' << types << ')';
}

#define GET_OP_CLASSES
#include "Dialect/IR/SequenceOps.cpp.inc"

namespace tileproof::aiex {

void AiexDialect::addSequenceOps() {
  addOperations<
#define GET_OP_LIST
#include "Dialect/IR/SequenceOps.cpp.inc"
      >();
}

SmallVector<OpFoldResult> MemcpyNdOp::getMixedOffsets() {
  return getMixedValues(getStaticOffsets(), getOffsets(), getContext());
}

SmallVector<OpFoldResult> MemcpyNdOp::getMixedSizes() {
  return getMixedValues(getStaticSizes(), getSizes(), getContext());
}

SmallVector<OpFoldResult> MemcpyNdOp::getMixedStrides() {
  return getMixedValues(getStaticStrides(), getStrides(), getContext());
}

LogicalResult MemcpyNdOp::verify() {
  auto matches = [&](StringRef what, ArrayRef<int64_t> list,
                     ValueRange values) {
    return succeeded(
        verifyListOfOperandsOrIntegers(*this, what, list.size(), list, values));
  };
  return success(matches("offset", getStaticOffsets(), getOffsets()) &&
                 matches("size", getStaticSizes(), getSizes()) &&
                 matches("stride", getStaticStrides(), getStrides()));
}

void MemcpyNdOp::print(OpAsmPrinter &printer) {
  printer << '(' << getMemref();
  printNumbers(printer, getMixedOffsets());
  printNumbers(printer, getMixedSizes());
  printNumbers(printer, getMixedStrides());
  if (PacketInfoAttr packet = getPacketAttr()) {
    printer << ", packet = ";
    printer.printStrippedAttrOrType(packet);
  }
  printer << ')';
  printer.printOptionalAttrDict((*this)->getAttrs(),
                                {"operandSegmentSizes", "static_offsets",
                                 "static_sizes", "static_strides", "packet"});
  printer << " : " << getMemref().getType();
}

void SyncOp::print(OpAsmPrinter &printer) { printWords(printer, *this); }

void RtpWriteOp::print(OpAsmPrinter &printer) {
  printer << '(' << getBufferAttr() << ", " << getIndex() << ", " << getValue()
          << ')';
  printer.printOptionalAttrDict((*this)->getAttrs(), {"buffer", "index"});
  printer << " : " << getValue().getType();
}

void SetLockOp::print(OpAsmPrinter &printer) {
  printer << '(' << getLock() << ", " << getValue() << ')';
  printer.printOptionalAttrDict((*this)->getAttrs());
}

} // namespace tileproof::aiex
