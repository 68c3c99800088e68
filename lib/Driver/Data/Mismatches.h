// Turns the expectations that are not met into findings.

#ifndef TILEPROOF_DRIVER_DATA_MISMATCHES_H
#define TILEPROOF_DRIVER_DATA_MISMATCHES_H

#include "Driver/Data/Expectation.h"
#include "tileproof/Data.h"

namespace tileproof::data {

/// `all` have been compared, and their results are still there. A stage that
/// gets its data from one that differs is a note on that one's finding. Gives
/// how each compares, in their order.
std::vector<ArrayComparison>
reportMismatches(const History &history,
                 std::span<const Expectation *const> all,
                 std::vector<Finding> &findings);

} // namespace tileproof::data

#endif
