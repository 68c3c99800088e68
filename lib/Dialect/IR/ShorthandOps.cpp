// Accessors and printers of the ops in ShorthandOps.td.

#include "Dialect/IR/ShorthandOps.h"

#include "Dialect/IR/Directives.h"

#include "mlir/IR/Builders.h"

// The generated code names the directives without a namespace.
using namespace tileproof::aie;

#define GET_OP_CLASSES
#include "Dialect/IR/ShorthandOps.cpp.inc"

using namespace mlir;

namespace tileproof::aiex {

void AiexDialect::addShorthandOps() {
  addOperations<
#define GET_OP_LIST
#include "Dialect/IR/ShorthandOps.cpp.inc"
      >();
}

} // namespace tileproof::aiex
