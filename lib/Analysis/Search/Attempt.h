// One run of a design's dispatches under one scenario, and what it shows.

#ifndef TILEPROOF_ANALYSIS_SEARCH_ATTEMPT_H
#define TILEPROOF_ANALYSIS_SEARCH_ATTEMPT_H

#include "Analysis/Search/Check.h"

#include <set>

namespace tileproof {

/// A finding, and the dispatch that shows it, from 0.
struct Dated {
  Finding finding;
  uint32_t dispatch;
};

struct Attempt {
  std::vector<Dated> faults;
  std::optional<Dated> drop;
  std::optional<Dated> hang;
  /// The agents whose order may matter.
  std::set<std::set<Port>> competitors;
  uint64_t steps = 0;

  /// Whether this gets past the dispatch in which `other` hangs.
  bool outlasts(const Attempt &other) const {
    return !hang || hang->dispatch > other.hang->dispatch;
  }
};

Attempt attempt(const Subject &subject, const CheckOptions &options,
                const Scenario &scenario);

} // namespace tileproof

#endif
