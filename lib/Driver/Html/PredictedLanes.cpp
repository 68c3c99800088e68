#include "Driver/Html/PredictedLanes.h"

#include "Support/Wording.h"

#include <cmath>
#include <map>

namespace tileproof::page {
namespace {

using State = Profile::State;

uint64_t whole(double cycles) { return std::llround(cycles); }

Series seriesFor(const Profile &profile, const Profile::Span &span,
                 const std::string &who) {
  auto waits = [&](const char *what) {
    return Series(Series::Wait,
                  cat(who, "waits for ", profile.lanes[span.other].name, " (",
                      what, ")"));
  };
  switch (span.state) {
  case State::Calling:
    return {Series::Compute, cat(who, "in @", profile.kernels[span.kernel]),
            "@" + profile.kernels[span.kernel]};
  case State::Computing:
    return {Series::Compute, who + "in its own code (a rough estimate)"};
  case State::Moving:
    return {Series::Move, who + "moves data"};
  case State::AwaitingLock:
    return waits("lock");
  case State::AwaitingStream:
    return waits("stream");
  case State::AwaitingCascade:
    return waits("cascade");
  case State::AwaitingTct:
    return waits("TCT");
  default:
    return {Series::Event, who + "overhead"};
  }
}

/// Adds a series for each thing that a lane does before `cut`: all of it, or
/// only what is on the critical path.
void addSeries(Lane &lane, const Profile &profile, const Profile::Lane &from,
               double cut, bool onlyCritical) {
  std::map<std::pair<State, uint32_t>, Series *> byState;
  for (const Profile::Span &span : from.spans) {
    uint64_t begin = whole(span.begin);
    uint64_t end =
        whole(std::min(onlyCritical ? span.criticalEnd : span.end, cut));
    if (span.state == State::Idle || begin >= end)
      continue;
    Series *&series =
        byState[{span.state, span.waits() ? span.other : span.kernel}];
    if (!series)
      series = &lane.series.emplace_back(
          seriesFor(profile, span, onlyCritical ? from.name + ": " : ""));
    series->add(begin, end);
  }
}

Lane laneOf(const Profile &profile, const Profile::Lane &from, double cut) {
  Lane lane = {from.name};
  addSeries(lane, profile, from, cut, /*onlyCritical=*/false);
  // Waiting goes on top, where the critical path's mark hides least.
  std::ranges::partition(lane.series, [](const Series &each) {
    return each.kind != Series::Wait;
  });
  if (cut < profile.cycles && !lane.series.empty())
    lane.series.emplace_back(Series::Missing, "left out, as the page is full")
        .add(whole(cut), whole(profile.cycles));
  Series critical(Series::Critical, "on the critical path");
  for (const Profile::Span &span : from.spans)
    if (uint64_t end = whole(std::min(span.criticalEnd, cut));
        end > whole(span.begin))
      critical.add(whole(span.begin), end);
  if (critical.size() > 0)
    lane.series.push_back(std::move(critical));
  return lane;
}

} // namespace

void addPredictedLanes(std::deque<LaneGroup> &timeline, const Profile &profile,
                       int64_t lag) {
  double spans = 1;
  for (const Profile::Lane &lane : profile.lanes)
    spans += static_cast<double>(lane.spans.size());
  double cut = std::min(profile.cycles * std::min(mostSpans / spans, 1.0),
                        profile.timelineEnd);
  for (LaneGroup &measured : timeline)
    measured.shift = std::max<int64_t>(-lag, 0);

  std::map<std::optional<Coord>, std::deque<Lane>> byTile;
  Lane &path = byTile[std::nullopt].emplace_back(Lane{"the critical path"});
  for (const Profile::Lane &from : profile.lanes)
    addSeries(path, profile, from, cut, /*onlyCritical=*/true);
  for (const Profile::Lane &from : profile.lanes)
    if (Lane lane = laneOf(profile, from, cut); !lane.series.empty())
      byTile[from.port ? std::optional(from.port->tile) : std::nullopt]
          .push_back(std::move(lane));
  for (auto &[tile, lanes] : byTile) {
    auto traced = std::ranges::find(timeline, tile, &LaneGroup::tile);
    timeline.insert(traced, {tile ? cat("tile ", *tile) : "whole design", tile,
                             whole(profile.cycles), true,
                             std::max<int64_t>(lag, 0), std::move(lanes)});
  }
}

} // namespace tileproof::page
