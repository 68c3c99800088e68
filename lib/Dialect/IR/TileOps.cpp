// Accessors and printers of the ops in TileOps.td.

#include "Dialect/IR/TileOps.h"

#include "Dialect/IR/Directives.h"
#include "Dialect/IR/Queries.h"

#include "mlir/IR/Builders.h"

#define GET_OP_CLASSES
#include "Dialect/IR/TileOps.cpp.inc"

using namespace mlir;

namespace tileproof::aie {

void AieDialect::addTileOps() {
  addOperations<
#define GET_OP_LIST
#include "Dialect/IR/TileOps.cpp.inc"
      >();
}

const TargetModel &DeviceOp::getTarget() { return *targetOf(*this); }

TileKind LogicalTileOp::getKind() {
  switch (getTileType()) {
  case TileType::CoreTile:
    return TileKind::Core;
  case TileType::MemTile:
    return TileKind::Memory;
  case TileType::ShimNOCTile:
    return TileKind::Shim;
  case TileType::ShimPLTile:
    return TileKind::BareShim;
  }
  llvm_unreachable("every kind is handled");
}

void UseLockOp::print(OpAsmPrinter &printer) {
  printer << '(' << getLock() << ", " << stringifyLockAction(getAction())
          << ", " << getValue();
  if (std::optional<LockBlocking> blocking = getBlocking())
    printer << ", " << stringifyLockBlocking(*blocking);
  printer << ')';
  printer.printOptionalAttrDict((*this)->getAttrs(), {"action", "blocking"});
}

ParseResult RuntimeSequenceOp::parse(OpAsmParser &parser,
                                     OperationState &result) {
  return parseProcedure(parser, result);
}

void RuntimeSequenceOp::print(OpAsmPrinter &printer) {
  printProcedure(printer, *this);
}

} // namespace tileproof::aie
