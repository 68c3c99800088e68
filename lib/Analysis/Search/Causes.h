// One cause gives one finding.

#ifndef TILEPROOF_ANALYSIS_SEARCH_CAUSES_H
#define TILEPROOF_ANALYSIS_SEARCH_CAUSES_H

#include "Analysis/Search/Attempt.h"

namespace tileproof {

/// Drops the findings that follow from others, and folds those that differ only
/// in their numbers into the first of them.
void keepCauses(std::vector<Dated> &findings);

} // namespace tileproof

#endif
