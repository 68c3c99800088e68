// One cause gives one finding.

#ifndef TILEPROOF_CHECK_CAUSES_H
#define TILEPROOF_CHECK_CAUSES_H

#include "Check/Attempt.h"

namespace tileproof {

/// Drops the findings that follow from others, and folds those that differ only
/// in their numbers into the first of them.
void keepCauses(std::vector<Dated> &findings);

} // namespace tileproof

#endif
