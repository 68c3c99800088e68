#include "Dialect/Dialects.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include "Dialect/AieDialect.cpp.inc"
#include "Dialect/AiexDialect.cpp.inc"
#include "Dialect/Enums.cpp.inc"

namespace tileproof {

void aie::AieDialect::initialize() {
  addAttributesAndTypes();
  addTileOps();
  addDmaOps();
  addFifoOps();
  addRouteOps();
  addTraceOps();
}

void aiex::AiexDialect::initialize() {
  addBlockFloatType();
  addSequenceOps();
  addRegisterOps();
  addFirmwareOps();
  addShorthandOps();
}

} // namespace tileproof
