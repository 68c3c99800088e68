// The accesses of one core's code, by their numbers.

#ifndef TILEPROOF_EXEC_ABSTRACT_ACCESSTABLE_H
#define TILEPROOF_EXEC_ABSTRACT_ACCESSTABLE_H

#include "Sim/CoreAccess.h"

namespace tileproof {

struct AccessTable {
  std::vector<CoreAccess> exact;
  /// The same with no extents, for when it is not known where one is made.
  std::vector<CoreAccess> vague;
};

} // namespace tileproof

#endif
