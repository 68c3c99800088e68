#include "Analysis/Timing/Figures.h"

#include "Support/Wording.h"

#include <algorithm>
#include <cmath>

namespace tileproof {
namespace {

using Span = Profile::Span;
using State = Profile::State;

/// Goes back from the end, and from each wait to whoever ended it.
void markCriticalPath(Profile &profile) {
  double time = profile.cycles;
  uint32_t lane = 0;
  for (uint32_t i = 0; profile.lanes[lane].spans.empty() ||
                       profile.lanes[lane].spans.back().end < time;
       lane = ++i)
    if (i + 1 == profile.lanes.size())
      return;
  // Lanes that wait for each other at one instant must not hold this up.
  for (size_t stalls = 0; time > 0;) {
    std::vector<Span> &spans = profile.lanes[lane].spans;
    auto span = std::ranges::lower_bound(spans, time, {}, &Span::begin);
    if (span == spans.begin())
      return;
    --span;
    if (span->waits() && ++stalls <= profile.lanes.size()) {
      lane = span->other;
      time = std::min(time, span->cause);
      continue;
    }
    stalls = 0;
    if (!span->waits())
      span->criticalEnd = std::min(time, span->end);
    time = span->begin;
  }
}

double criticalPart(const Span &span) {
  return span.criticalEnd > 0 ? span.criticalEnd - span.begin : 0;
}

std::optional<double> steadyRate(const Profile::Lane &lane) {
  double moving = 0;
  double last = 0;
  for (const Span &span : lane.spans)
    if (span.state == State::Moving) {
      moving += span.end - span.begin;
      last = span.end;
    }
  double left = moving / 4;
  for (const Span &span : lane.spans)
    if (span.state == State::Moving) {
      if (left < span.end - span.begin)
        return 0.75 * static_cast<double>(lane.words * wordBytes) /
               (last - span.begin - left);
      left -= span.end - span.begin;
    }
  return std::nullopt;
}

LaneFigures sumUp(const Profile &profile, uint32_t index) {
  const Profile::Lane &lane = profile.lanes[index];
  LaneFigures figures = {index};
  std::map<uint32_t, double> waits;
  for (const Span &span : lane.spans) {
    double cycles =
        std::max(std::min(span.end, profile.cycles) - span.begin, 0.0);
    figures.critical += criticalPart(span);
    if (span.state == State::Idle)
      continue;
    (span.waits() ? figures.waiting : figures.busy) += cycles;
    if (!span.waits())
      continue;
    waits[span.other] += cycles;
    if (waits[span.other] > figures.longestWait) {
      figures.waitsFor = span.other;
      figures.longestWait = waits[span.other];
    }
  }
  if (lane.port && lane.port->kind == Port::Dma && lane.port->tile.row == 0)
    figures.bytesPerCycle = steadyRate(lane);
  return figures;
}

std::string nameBottleneck(const Profile &profile) {
  std::map<std::string, double> shares;
  for (const Profile::Lane &lane : profile.lanes) {
    // A fifo's channels count together.
    std::string payload = lane.name.starts_with('@')
                              ? lane.name.substr(0, lane.name.find(' '))
                              : "the data of " + lane.name;
    for (const Span &span : lane.spans) {
      if (span.criticalEnd == 0)
        continue;
      std::string what = "the firmware's work on the sequence";
      if (span.state == State::Calling)
        what = "the kernel @" + profile.kernels[span.kernel];
      else if (lane.port && lane.port->kind == Port::Core)
        what = "the code of " + lane.name + ", roughly estimated,";
      else if (lane.port)
        what = (span.state == State::Moving ? "moving " : "starting to move ") +
               payload;
      shares[what] += criticalPart(span);
    }
  }
  if (shares.empty())
    return "Nothing takes any time.";
  auto [what, cycles] = *std::ranges::max_element(
      shares, {}, [](const auto &each) { return each.second; });
  return cat("The bottleneck: ", what, " takes ",
             std::lround(100 * cycles / profile.cycles),
             "% of the critical path.");
}

} // namespace

Figures figuresOf(Profile &profile) {
  markCriticalPath(profile);
  Figures figures = {{}, nameBottleneck(profile)};
  for (uint32_t lane = 0; lane < profile.lanes.size(); ++lane)
    if (const Profile::Lane &each = profile.lanes[lane];
        !each.port || each.port->kind == Port::Core || each.words > 0)
      figures.lanes.push_back(sumUp(profile, lane));
  std::ranges::sort(figures.lanes, {}, [&](const LaneFigures &each) {
    return std::pair(profile.lanes[each.lane].port, each.lane);
  });
  return figures;
}

} // namespace tileproof
