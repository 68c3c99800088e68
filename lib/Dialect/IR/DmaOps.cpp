// Accessors and printers of the ops in DmaOps.td.

#include "Dialect/IR/DmaOps.h"

#include "Dialect/IR/Directives.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

#define GET_OP_CLASSES
#include "Dialect/IR/DmaOps.cpp.inc"

using namespace mlir;

namespace tileproof::aie {

void AieDialect::addDmaOps() {
  addOperations<
#define GET_OP_LIST
#include "Dialect/IR/DmaOps.cpp.inc"
      >();
}

OpFoldResult DmaBdOp::getMixedOffset() {
  if (Value offset = getOffset())
    return offset;
  if (IntegerAttr offset = getStaticOffsetAttr())
    return offset;
  return Builder(getContext()).getI64IntegerAttr(0);
}

OpFoldResult DmaBdOp::getMixedLength() {
  if (Value length = getLen())
    return length;
  if (IntegerAttr length = getStaticLenAttr())
    return length;
  auto type = cast<ShapedType>(getBuffer().getType());
  if (!type.hasStaticShape())
    return {};
  return Builder(getContext()).getI64IntegerAttr(type.getNumElements());
}

SmallVector<OpFoldResult> DmaBdOp::getMixedSizes() {
  return getMixedValues(getStaticSizes().value_or(ArrayRef<int64_t>()),
                        getSizes(), getContext());
}

SmallVector<OpFoldResult> DmaBdOp::getMixedStrides() {
  return getMixedValues(getStaticStrides().value_or(ArrayRef<int64_t>()),
                        getStrides(), getContext());
}

LogicalResult DmaBdOp::verify() {
  ArrayRef<int64_t> sizes = getStaticSizes().value_or(ArrayRef<int64_t>());
  ArrayRef<int64_t> strides = getStaticStrides().value_or(ArrayRef<int64_t>());
  if (sizes.size() != strides.size())
    return emitOpError("needs a stride for each size, and has ")
           << strides.size() << " for " << sizes.size();
  if ((getOffset() && getStaticOffset()) || (getLen() && getStaticLen()))
    return emitOpError("has a number both as a value and as an attribute");
  return failure(failed(verifyListOfOperandsOrIntegers(
                     *this, "size", sizes.size(), sizes, getSizes())) ||
                 failed(verifyListOfOperandsOrIntegers(
                     *this, "stride", strides.size(), strides, getStrides())));
}

void DmaBdOp::print(OpAsmPrinter &printer) {
  printer << '(' << getBuffer() << " : " << getBuffer().getType();
  if (getOffset() || getStaticOffset()) {
    printer << " offset = ";
    printNumber(printer, getMixedOffset(), 32);
  }
  if (getLen() || getStaticLen()) {
    printer << " len = ";
    printNumber(printer, getMixedLength(), 32);
  }
  if (getStaticSizes()) {
    printer << " sizes = ";
    printNumbers(printer, getMixedSizes());
  }
  if (getStaticStrides()) {
    printer << " strides = ";
    printNumbers(printer, getMixedStrides());
  }
  if (PaddingsAttr padding = getPadDimensionsAttr()) {
    printer << " pad ";
    printer.printStrippedAttrOrType(padding);
  }
  printer << ')';
  if (Value id = getBdIdVal())
    printer << " bd_id_val " << id << " : " << id.getType();
  printer.printOptionalAttrDict((*this)->getAttrs(),
                                {"operandSegmentSizes", "static_offset",
                                 "static_len", "static_sizes", "static_strides",
                                 "pad_dimensions"});
}

ParseResult BdChainOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseProcedure(parser, result);
}

void BdChainOp::print(OpAsmPrinter &printer) { printProcedure(printer, *this); }

void ShimDmaAllocationOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printer.printSymbolName(getSymName());
  printer << '(' << getTile() << ", " << stringifyChannelDir(getChannelDir())
          << ", " << getChannelIndex();
  if (PacketInfoAttr packet = getPacketAttr()) {
    printer << ", ";
    printer.printStrippedAttrOrType(packet);
  }
  printer << ')';
  printer.printOptionalAttrDict(
      (*this)->getAttrs(),
      {"sym_name", "channel_dir", "channel_index", "packet"});
}

} // namespace tileproof::aie
