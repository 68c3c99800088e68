// What a host program sees of a design: its aie_inc.cpp.

#ifndef TILEPROOF_HOST_DESIGNINTERFACE_H
#define TILEPROOF_HOST_DESIGNINTERFACE_H

#include "Sim/Port.h"

#include <set>

namespace tileproof {

struct Design;

struct DesignInterface {
  /// The text of aie_inc.cpp.
  std::string source;
  /// Differs between designs whose texts do.
  uint64_t fingerprint = 0;
  /// The locks that mlir_aie_initialize_locks sets.
  std::set<LockId> initialised;
};

DesignInterface interfaceOf(const Design &design);

} // namespace tileproof

#endif
