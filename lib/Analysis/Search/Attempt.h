// One run of a design's dispatches under one scenario, and what it shows.

#ifndef TILEPROOF_ANALYSIS_SEARCH_ATTEMPT_H
#define TILEPROOF_ANALYSIS_SEARCH_ATTEMPT_H

#include "Analysis/Search/Check.h"

#include <set>

namespace tileproof {

class Hazards;

struct Attempt {
  std::vector<Finding> faults;
  std::optional<Finding> drop;
  std::optional<Finding> hang;
  /// Whether it hangs only because it has done all the work that it was made
  /// for.
  bool isSpent = false;
  /// The agents whose order may matter.
  std::set<std::set<Port>> competitors;
  uint64_t steps = 0;

  /// Whether this gets past the dispatch in which `other` hangs.
  bool outlasts(const Attempt &other) const {
    return !hang || hang->dispatch > other.hang->dispatch;
  }
};

/// Dispatches a sequence once more on a machine that the hazards observe, and
/// adds what that shows. `number` counts from 0. The hang is left to explain.
Array::Outcome examineDispatch(Machine &machine, Hazards &hazards,
                               const Sequence &sequence, uint32_t number,
                               Attempt &result);

Attempt attempt(const Subject &subject, const CheckOptions &options,
                const Scenario &scenario);

} // namespace tileproof

#endif
