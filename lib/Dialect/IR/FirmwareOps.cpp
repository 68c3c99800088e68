// Accessors and printers of the ops in FirmwareOps.td.

#include "Dialect/IR/FirmwareOps.h"

#include "mlir/IR/Builders.h"

#define GET_OP_CLASSES
#include "Dialect/IR/FirmwareOps.cpp.inc"

using namespace mlir;

namespace tileproof::aiex {

void AiexDialect::addFirmwareOps() {
  addOperations<
#define GET_OP_LIST
#include "Dialect/IR/FirmwareOps.cpp.inc"
      >();
}

} // namespace tileproof::aiex
