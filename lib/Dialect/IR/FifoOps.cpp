// Accessors and printers of the ops in FifoOps.td.

#include "Dialect/IR/FifoOps.h"

#include "Dialect/IR/Directives.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Builders.h"

#define GET_OP_CLASSES
#include "Dialect/IR/FifoOps.cpp.inc"

using namespace mlir;

namespace tileproof::aie {

void AieDialect::addFifoOps() {
  addOperations<
#define GET_OP_LIST
#include "Dialect/IR/FifoOps.cpp.inc"
      >();
}

MemRefType FifoOp::getObjectType() {
  return cast<FifoType>(getElemType()).getObjectType();
}

MemRefType FifoOp::getConsumerObjectType() {
  return cast<FifoType>(getConsumerElemType().value_or(getElemType()))
      .getObjectType();
}

bool FifoOp::hasDepthList() { return isa<ArrayAttr>(getElemNumber()); }

int64_t FifoOp::getDepth(unsigned end) {
  Attribute depth = getElemNumber();
  if (auto list = dyn_cast<ArrayAttr>(depth))
    depth = list[end];
  return cast<IntegerAttr>(depth).getValue().getSExtValue();
}

EndPortAttr FifoOp::getEndPort(unsigned end) {
  if (end == 0)
    return getProdPortAttr();
  ArrayAttr ports = getConsPortsAttr();
  return ports ? cast<EndPortAttr>(ports[end - 1]) : nullptr;
}

bool FifoOp::isStreamEnd(unsigned end) {
  EndPortAttr port = getEndPort(end);
  return port && port.getBundle() == WireBundle::Core;
}

ArrayRef<DimensionAttr> FifoOp::getDimensionsFromStream(unsigned consumer) {
  ArrayRef<DimensionsAttr> lists = getDimensionsFromStreamPerConsumer();
  return consumer < lists.size() ? lists[consumer].getValue()
                                 : ArrayRef<DimensionAttr>();
}

TransportMode FifoOp::getTransportMode() {
  TransportAttr transport = getTransportAttr();
  return transport ? transport.getMode() : TransportMode::Auto;
}

PacketInfoAttr FifoOp::getPacket() {
  TransportAttr transport = getTransportAttr();
  return transport ? transport.getPacket() : nullptr;
}

SmallVector<int64_t> FifoLinkOp::getJoinOffsets() {
  return extractFromIntegerArrayAttr<int64_t>(getSrcOffsets());
}

SmallVector<int64_t> FifoLinkOp::getDistributeOffsets() {
  return extractFromIntegerArrayAttr<int64_t>(getDstOffsets());
}

} // namespace tileproof::aie
