// Accessors and printers of the ops in RouteOps.td.

#include "Dialect/IR/RouteOps.h"

#include "Dialect/IR/Directives.h"

#include "mlir/IR/Builders.h"

#define GET_OP_CLASSES
#include "Dialect/IR/RouteOps.cpp.inc"

using namespace mlir;

namespace tileproof::aie {

void AieDialect::addRouteOps() {
  addOperations<
#define GET_OP_LIST
#include "Dialect/IR/RouteOps.cpp.inc"
      >();
}

static LogicalResult verifyVia(Operation *op, OperandRange tiles,
                               std::optional<ArrayRef<int32_t>> given) {
  ArrayRef<int32_t> ports = given.value_or(ArrayRef<int32_t>());
  bool valid = ports.size() == 4 * tiles.size();
  for (size_t i = 0; valid && i < ports.size(); i += 2)
    valid = symbolizeWireBundle(ports[i]) && ports[i + 1] >= 0;
  if (!valid)
    return op->emitOpError("needs two ports for each tile that it goes via");
  return success();
}

LogicalResult FlowOp::verify() {
  return verifyVia(*this, getViaTiles(), getViaPorts());
}

LogicalResult PacketFlowOp::verify() {
  return verifyVia(*this, getViaTiles(), getViaPorts());
}

} // namespace tileproof::aie
