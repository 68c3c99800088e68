// Checks the sequences of one device, which a host may start in any order.

#ifndef TILEPROOF_ANALYSIS_SEARCH_SEQUENCES_H
#define TILEPROOF_ANALYSIS_SEARCH_SEQUENCES_H

#include "Analysis/Search/Check.h"

namespace tileproof {

struct EntrySequence {
  /// "@name".
  std::string name;
  /// What the model leaves out of it. With any, it is not followed.
  const FindingList &unsupported;
  Subject subject;
};

/// A sequence may be meant to run after others, so it is faulty only if it
/// fails after them too. A finding that not all of them share has a note at its
/// own sequence. Gives the scenario under which the first gets furthest.
Scenario searchSequences(std::span<const EntrySequence> sequences,
                         const CheckOptions &options, FindingList &report);

} // namespace tileproof

#endif
