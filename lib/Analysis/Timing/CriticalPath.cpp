#include "Analysis/Timing/CriticalPath.h"

#include <algorithm>

namespace tileproof {

CriticalPaths::End CriticalPaths::extend(End end, Activity activity,
                                         double cycles) {
  steps.push_back({end, activity, cycles});
  return steps.size() - 1;
}

std::map<CriticalPaths::Activity, double>
CriticalPaths::sharesOf(End end) const {
  std::map<Activity, double> shares;
  for (; end != 0; end = steps[end].before)
    shares[steps[end].activity] += steps[end].cycles;
  return shares;
}

void CriticalPaths::compact(std::span<End *const> ends) {
  // A step stays if a path ends there, or if several go on from it.
  constexpr uint8_t stays = 2;
  std::vector<uint8_t> uses(steps.size());
  for (const End *end : ends)
    uses[*end] = stays;
  for (size_t i = steps.size() - 1; i > 0; --i)
    if (uint8_t &before = uses[steps[i].before]; uses[i] > 0 && before < stays)
      ++before;
  uses[0] = stays;

  CriticalPaths fewer;
  std::vector<End> moved(steps.size());
  for (End last = 1; last < steps.size(); ++last) {
    if (uses[last] < stays)
      continue;
    std::map<Activity, double> shares;
    End at = last;
    do {
      shares[steps[at].activity] += steps[at].cycles;
      at = steps[at].before;
    } while (uses[at] < stays);
    moved[last] = moved[at];
    for (auto [activity, cycles] : shares)
      moved[last] = fewer.extend(moved[last], activity, cycles);
  }
  for (End *end : ends)
    *end = moved[*end];
  steps = std::move(fewer.steps);
  limit = std::max(leastLimit, 2 * (steps.size() + ends.size()));
}

} // namespace tileproof
