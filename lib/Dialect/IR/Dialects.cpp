#include "Dialect/IR/Dialects.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include "Dialect/IR/AieDialect.cpp.inc"
#include "Dialect/IR/AiexDialect.cpp.inc"
#include "Dialect/IR/Enums.cpp.inc"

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
