// One cause gives one finding, and a finding hides only what it is shown to
// cause.

#ifndef TILEPROOF_ANALYSIS_SEARCH_CAUSES_H
#define TILEPROOF_ANALYSIS_SEARCH_CAUSES_H

#include "Analysis/Search/Attempt.h"

namespace tileproof {

/// All that an attempt has found.
std::vector<Finding> findingsOf(Attempt attempt);

/// Adds the findings that do not follow from others, each with its dispatch.
/// Those that differ only in their numbers are marked as repeats.
void reportCauses(std::span<const Finding> findings, FindingList &report);

} // namespace tileproof

#endif
