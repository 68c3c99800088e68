#include "Analysis/Timing/Figures.h"

#include "Support/Wording.h"

#include <algorithm>
#include <cmath>

namespace tileproof {
namespace {

using Span = Profile::Span;
using State = Profile::State;

/// Goes back from the timeline's end, and from each wait to whoever ended it.
void markCriticalPath(Profile &profile) {
  double time = std::min(profile.cycles, profile.timelineEnd);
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

using Shares = std::map<CriticalPaths::Activity, double>;

LaneFigures sumUp(const Profile &profile, const Shares &critical,
                  uint32_t index) {
  const Profile::Lane &lane = profile.lanes[index];
  LaneTotals::Sums sums = lane.totals.until(profile.cycles);
  LaneFigures figures = {index, sums.busy};
  for (auto [other, cycles] : sums.waits) {
    figures.waiting += cycles;
    if (cycles > figures.longestWait) {
      figures.waitsFor = other;
      figures.longestWait = cycles;
    }
  }
  for (auto [activity, cycles] : critical)
    if (activity.lane == index)
      figures.critical += std::max(cycles, 0.0);
  if (std::optional<double> cycles = lane.totals.lastThreeQuarters())
    figures.bytesPerCycle =
        0.75 * static_cast<double>(lane.words * wordBytes) / *cycles;
  return figures;
}

std::string nameOf(const Profile &profile, CriticalPaths::Activity activity) {
  const Profile::Lane &lane = profile.lanes[activity.lane];
  auto state = static_cast<State>(activity.state);
  if (state == State::Calling)
    return "the kernel @" + profile.kernels[activity.kernel];
  if (!lane.port)
    return "the firmware's work on the sequence";
  if (lane.port->kind == Port::Core)
    return "the code of " + lane.name;
  // A fifo's channels count together.
  return (state == State::Moving ? "moving " : "starting to move ") +
         (lane.name.starts_with('@') ? lane.name.substr(0, lane.name.find(' '))
                                     : "the data of " + lane.name);
}

void nameBottleneck(const Profile &profile, const Shares &critical,
                    Figures &figures) {
  std::map<std::string, double> shares;
  for (auto [activity, cycles] : critical)
    shares[nameOf(profile, activity)] += cycles;
  figures.bottleneck = "Nothing takes any time.";
  if (shares.empty())
    return;
  auto [what, cycles] = *std::ranges::max_element(
      shares, {}, [](const auto &each) { return each.second; });
  figures.slowestPart = what;
  figures.slowestShare = cycles / profile.cycles;
  figures.bottleneck =
      cat("The bottleneck: ", what,
          what.starts_with("the code") ? ", roughly estimated," : "", " takes ",
          std::lround(100 * figures.slowestShare), "% of the critical path.");
}

} // namespace

std::vector<std::string> Figures::estimatedKernels() const {
  std::vector<std::string> names;
  for (const auto &[name, estimate] : estimates)
    if (!kernelCycles.contains(name))
      names.push_back(name);
  return names;
}

const TileMemory *Figures::fullestTile() const {
  auto found = std::ranges::min_element(memory, {}, [](const TileMemory &each) {
    return static_cast<double>(each.spareBytes) /
           static_cast<double>(each.spareBytes + each.usedBytes);
  });
  return found == memory.end() ? nullptr : &*found;
}

Figures figuresOf(Profile &profile) {
  markCriticalPath(profile);
  Shares critical = profile.paths.sharesOf(profile.criticalPath);
  Figures figures;
  nameBottleneck(profile, critical, figures);
  for (uint32_t lane = 0; lane < profile.lanes.size(); ++lane)
    if (const Profile::Lane &each = profile.lanes[lane];
        !each.port || each.port->kind == Port::Core || each.words > 0)
      figures.lanes.push_back(sumUp(profile, critical, lane));
  std::ranges::sort(figures.lanes, {}, [&](const LaneFigures &each) {
    return std::pair(profile.lanes[each.lane].port, each.lane);
  });
  return figures;
}

} // namespace tileproof
