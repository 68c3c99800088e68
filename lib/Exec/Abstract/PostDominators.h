// Where the ways out of each of a core's blocks meet again. MLIR's own analysis
// picks an arbitrary end for an endless loop; here it ends where it repeats.

#ifndef TILEPROOF_EXEC_ABSTRACT_POSTDOMINATORS_H
#define TILEPROOF_EXEC_ABSTRACT_POSTDOMINATORS_H

#include "Elaborate/Design.h"

namespace tileproof {

/// The nearest block that every way from a block passes; null if there is none.
using Joins = llvm::DenseMap<mlir::Block *, mlir::Block *>;

Joins findJoins(const CoreCode &code);

} // namespace tileproof

#endif
