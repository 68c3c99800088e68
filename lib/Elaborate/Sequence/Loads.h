// The configurations that a sequence loads.

#ifndef TILEPROOF_ELABORATE_SEQUENCE_LOADS_H
#define TILEPROOF_ELABORATE_SEQUENCE_LOADS_H

#include "Elaborate/Elaboration.h"

#include <deque>

namespace tileproof {

class Loads {
public:
  explicit Loads(Elaboration &first) : first(first) {}

  /// Elaborates a device, once, and gives the number that a Load knows it by.
  /// A null device stands for an array with nothing on it.
  std::pair<uint32_t, Elaboration *> find(aie::DeviceOp device);

  int32_t columns() const { return first.device.columns; }

  /// From number 1 on.
  std::deque<Elaboration> others;

private:
  Elaboration &first;
  llvm::DenseMap<mlir::Operation *, uint32_t> numbers;
};

} // namespace tileproof

#endif
