// The accesses of one core's code, by their numbers.

#ifndef TILEPROOF_EXEC_ABSTRACT_ACCESSTABLE_H
#define TILEPROOF_EXEC_ABSTRACT_ACCESSTABLE_H

#include "Sim/CoreAccess.h"

namespace tileproof {

/// An access with no extent is compared with others for races only if it has
/// `bytes`. It has none if the buffer is unknown too, or serves to synchronise.
struct AccessTable {
  std::vector<CoreAccess> exact;
  /// The same with no extents, for when only the buffer is known.
  std::vector<CoreAccess> unplaced;
  /// The same again, for when nothing is known.
  std::vector<CoreAccess> vague;
};

} // namespace tileproof

#endif
