// Accessors and printers of the ops in TraceOps.td.

#include "Dialect/IR/TraceOps.h"

#include "Dialect/IR/Directives.h"

#include "mlir/IR/Builders.h"

#define GET_OP_CLASSES
#include "Dialect/IR/TraceOps.cpp.inc"

using namespace mlir;

namespace tileproof::aie {

void AieDialect::addTraceOps() {
  addOperations<
#define GET_OP_LIST
#include "Dialect/IR/TraceOps.cpp.inc"
      >();
}

EventModule TraceOp::getModule(TileKind kind) {
  if (kind != TileKind::Core)
    return kind == TileKind::Memory ? EventModule::MemTile : EventModule::Shim;
  for (TracePacketOp packet : getBody().getOps<TracePacketOp>())
    if (packet.getTypeAttr() && packet.getType() == TracePacketType::Mem)
      return EventModule::Mem;
  return EventModule::Core;
}

void TraceHostConfigOp::print(OpAsmPrinter &printer) {
  printer.printOptionalAttrDict((*this)->getAttrs());
}

} // namespace tileproof::aie
