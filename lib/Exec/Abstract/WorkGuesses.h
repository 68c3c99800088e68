// Where a core's text does not tell how much it does between two sites.

#ifndef TILEPROOF_EXEC_ABSTRACT_WORKGUESSES_H
#define TILEPROOF_EXEC_ABSTRACT_WORKGUESSES_H

#include "Elaborate/Design.h"

namespace tileproof {

/// The tiles of the cores for which `DesignWorkload` has to guess.
struct WorkGuesses {
  /// A loop with no site has no constant bounds.
  std::set<Coord> loops;
  /// Two ways of a branch meet again before a site tells them apart.
  std::set<Coord> branches;
};

WorkGuesses findWorkGuesses(const Design &design);

} // namespace tileproof

#endif
