// Where an op is in the file that was read.

#ifndef TILEPROOF_DIALECT_IR_POSITIONS_H
#define TILEPROOF_DIALECT_IR_POSITIONS_H

#include "Support/Position.h"

#include "mlir/IR/Operation.h"

namespace tileproof {

/// The place in the file as given, whatever a `loc(...)` says.
inline Position positionOf(mlir::Location location) {
  auto place = location->findInstanceOf<mlir::FileLineColLoc>();
  return place ? Position{place.getLine(), place.getColumn()} : Position{};
}

inline Position positionOf(mlir::Operation *op) {
  return positionOf(op->getLoc());
}

} // namespace tileproof

#endif
