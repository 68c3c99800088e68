// The timing model's part of the timeline.

#ifndef TILEPROOF_DRIVER_HTML_PREDICTEDLANES_H
#define TILEPROOF_DRIVER_HTML_PREDICTEDLANES_H

#include "Analysis/Timing/Profile.h"
#include "Driver/Html/Lanes.h"

namespace tileproof::page {

/// Adds a group for the host and for each tile. If `timeline` has the lanes of
/// a capture, a traced tile's group comes next to those. `lag` is how far
/// the capture's clock is ahead of the profile's.
void addPredictedLanes(std::deque<LaneGroup> &timeline, const Profile &profile,
                       int64_t lag);

} // namespace tileproof::page

#endif
