// Which of a core's reads each of its writes is computed from.

#ifndef TILEPROOF_EXEC_ABSTRACT_DEPENDENCES_H
#define TILEPROOF_EXEC_ABSTRACT_DEPENDENCES_H

#include "Elaborate/Design.h"
#include "Sim/CoreAccess.h"

#include "llvm/ADT/MapVector.h"

namespace tileproof {

/// Where an access comes from in the code.
struct AccessOrigin {
  /// In bytes, for each counter of the loops that it sums up.
  using Strides = llvm::SmallMapVector<mlir::Value, int64_t, 2>;

  mlir::Operation *op;
  /// The op before which it is reported.
  mlir::Operation *owner;
  /// What one execution of its op covers.
  uint64_t bytes;
  Strides strides = {};
};

/// Sets `sources` and `escapes` of each access. Both lists go by its number.
void findDependences(const CoreCode &code, llvm::ArrayRef<AccessOrigin> origins,
                     std::span<CoreAccess> accesses);

} // namespace tileproof

#endif
