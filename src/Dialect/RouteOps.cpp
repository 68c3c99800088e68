// Accessors and printers of the ops in RouteOps.td.

#include "Dialect/RouteOps.h"

#include "Dialect/Directives.h"
#include "Dialect/Queries.h"

#include "mlir/IR/Builders.h"

#define GET_OP_CLASSES
#include "Dialect/RouteOps.cpp.inc"

using namespace mlir;

namespace tileproof::aie {

void AieDialect::addRouteOps() {
  addOperations<
#define GET_OP_LIST
#include "Dialect/RouteOps.cpp.inc"
      >();
}

} // namespace tileproof::aie
