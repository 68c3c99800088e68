// The timing model's part of the timeline.

#ifndef TILEPROOF_DRIVER_HTML_PREDICTEDLANES_H
#define TILEPROOF_DRIVER_HTML_PREDICTEDLANES_H

#include "Analysis/Timing/Profile.h"
#include "Driver/Html/Lanes.h"
#include "Trace/Capture.h"

namespace tileproof::page {

/// Adds a group for the host and for each tile. If `timeline` has the lanes of
/// a capture, a traced tile's group comes next to those, and the two clocks are
/// shifted so that the first traced kernel call starts at once in both.
void addPredictedLanes(std::deque<LaneGroup> &timeline, const Profile &profile,
                       const trace::Capture *capture);

} // namespace tileproof::page

#endif
