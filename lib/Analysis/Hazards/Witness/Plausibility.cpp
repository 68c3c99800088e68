#include "Analysis/Hazards/Witness/Plausibility.h"

namespace tileproof {

bool needsLongDelay(const WorkTime &work, double time) {
  constexpr double longDelay = 10;
  // The model leaves out stalls of about this many cycles, as at a memory bank.
  constexpr double shortestWork = 100;
  return work.timed &&
         time - work.since >
             longDelay * std::max(work.end - work.since, shortestWork);
}

void OrderPlausibility::loaded(Array &array) {
  takers.assign(size_t{array.fabric.device.tileCount()} * lockIdsPerTile, {});
  givers = takers;
  arbiters.clear();
}

void OrderPlausibility::compare(Turn &last, const Agent *agent) {
  if (!agent)
    return;
  double time = timing.timeOf(agent);
  if (last.agent && last.agent != agent && time < last.time) {
    WorkTime work = timing.workOf(*agent);
    work.end = time;
    anyOvertaken = true;
    anyClose |= !needsLongDelay(work, last.time);
  }
  last = {agent, time};
}

void OrderPlausibility::acquired(const Agent *agent, const LockUse &use) {
  compare(takers[use.lock], agent);
}

void OrderPlausibility::released(const Agent *agent, const LockUse &use) {
  compare(givers[use.lock], agent);
}

void OrderPlausibility::packetBegan(const StreamSource &source) {
  for (uint32_t arbiter : source.path->route->arbiters)
    compare(arbiters[arbiter], source.owner);
}

} // namespace tileproof
