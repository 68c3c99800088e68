// An op keeps its id in its location, which MLIR passes on to clones and to
// the ops that replace it.

#ifndef TILEPROOF_DIALECT_IR_OPIDS_H
#define TILEPROOF_DIALECT_IR_OPIDS_H

#include "Support/OpId.h"

#include "mlir/IR/Operation.h"

namespace tileproof {

/// The reader has taken away whatever a `loc(...)` said.
inline OpId idOf(mlir::Location location) {
  // A search allocates, and most locations are the place itself.
  auto place = llvm::dyn_cast<mlir::FileLineColLoc>(location);
  if (!place)
    place = location->findInstanceOf<mlir::FileLineColLoc>();
  if (place)
    return place.getLine() == 0 ? OpId()
                                : Position{place.getLine(), place.getColumn()};
  auto numbered = location->findInstanceOf<mlir::OpaqueLoc>();
  if (!numbered || numbered.getUnderlyingTypeID() != mlir::TypeID::get<OpId>())
    return {};
  return OpId::ofNumber(numbered.getUnderlyingLocation());
}

inline OpId idOf(mlir::Operation *op) { return idOf(op->getLoc()); }

/// Gives an op with no text, and the arguments of its blocks, the id
/// `OpId::ofNumber(number)`.
inline void setNumber(mlir::Operation *op, uint32_t number) {
  op->setLoc(mlir::OpaqueLoc::get(number, mlir::TypeID::get<OpId>(),
                                  mlir::UnknownLoc::get(op->getContext())));
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region)
      for (mlir::BlockArgument argument : block.getArguments())
        argument.setLoc(op->getLoc());
}

/// Numbers all the ops in a block, in the order of their text.
inline void numberOps(mlir::Block &block) {
  uint32_t next = 0;
  block.walk<mlir::WalkOrder::PreOrder>(
      [&](mlir::Operation *op) { setNumber(op, next++); });
}

} // namespace tileproof

#endif
