#include "Analysis/Timing/Timeline.h"

#include <algorithm>

namespace tileproof {

/// A wait is known only once it has ended, and one lane may be behind another.
/// So each may add a few more entries, if they are from before the cut.
constexpr size_t lateEntries = 64;

bool TimelineWriter::admits(Profile &profile, uint32_t lane, double time) {
  if (entries < limit) {
    ++entries;
    return true;
  }
  if (time >= profile.timelineEnd)
    return false;
  excess.resize(profile.lanes.size());
  if (++excess[lane] <= lateEntries)
    return true;
  profile.timelineEnd = time;
  return false;
}

void TimelineWriter::add(Profile &profile, uint32_t lane,
                         const Profile::Span &span) {
  std::vector<Profile::Span> &spans = profile.lanes[lane].spans;
  if (!spans.empty() && spans.back().state == span.state &&
      spans.back().end == span.begin && !span.waits() &&
      span.state != Profile::State::Calling)
    spans.back().end = span.end;
  else if (admits(profile, lane, span.begin))
    spans.push_back(span);
}

void TimelineWriter::add(Profile &profile, uint32_t lane,
                         const Profile::Mark &mark) {
  if (admits(profile, lane, mark.time))
    profile.lanes[lane].marks.push_back(mark);
}

/// Past the limit only the last of equal writes stays, which is enough to tell
/// each register's value, and when a timer was last reset.
void TimelineWriter::add(Profile &profile, const Profile::Write &write) {
  std::vector<Profile::Write> &writes = profile.writes;
  writes.push_back(write);
  if (writes.size() <= limit)
    return;
  profile.timelineEnd = std::min(profile.timelineEnd, write.time);
  if (writes.size() < writesLimit + briefTimeline)
    return;
  std::set<std::tuple<Coord, uint32_t, uint32_t, uint32_t>> seen;
  auto kept = std::remove_if(
      writes.rbegin(), writes.rend() - static_cast<ptrdiff_t>(limit),
      [&](const Profile::Write &each) {
        return !seen.emplace(each.address.tile, each.address.offset, each.value,
                             each.mask)
                    .second;
      });
  writes.erase(writes.begin() + static_cast<ptrdiff_t>(limit), kept.base());
  writesLimit = 2 * writes.size() - limit;
}

void TimelineWriter::clear(Profile &profile) {
  for (Profile::Lane &lane : profile.lanes) {
    lane.spans.clear();
    lane.marks.clear();
  }
  entries = 0;
  excess.clear();
  profile.timelineEnd = INFINITY;
}

} // namespace tileproof
