// A hardware capture's part of the timeline.

#ifndef TILEPROOF_DRIVER_HTML_MEASUREDLANES_H
#define TILEPROOF_DRIVER_HTML_MEASUREDLANES_H

#include "Driver/Html/Lanes.h"
#include "Trace/Summary.h"

namespace tileproof::page {

/// A group for each unit in event-time mode. Past `mostSpans`, the longest
/// lanes end early, and say so.
std::deque<LaneGroup> measuredLanes(const trace::Summary &summary);

} // namespace tileproof::page

#endif
