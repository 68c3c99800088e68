#include "Sim/SteadyState.h"

#include "Sim/Array.h"

#include <bit>

namespace tileproof {
namespace {

/// A host that waits for fewer steps than this pays nothing.
constexpr uint64_t shortWait = 2048;
/// The shortest scan has so many turns for each agent.
constexpr uint64_t turnsPerAgent = 8;
/// A trial is not worth it for fewer periods.
constexpr uint64_t fewPeriods = 4;
/// A step takes about as long as twenty numbers of a snapshot. The search may
/// take down one for each step that is run, and more for each that it saves.
constexpr double numbersPerSkippedStep = 8;

} // namespace

void SteadyState::restart() {
  if (phase != Phase::Rest)
    rest();
  restEnd = std::max(restEnd, fabric.steps + shortWait);
  scans = 0;
  skipsIdling = false;
}

void SteadyState::rest() {
  array.cores.limitPeriods(nullptr);
  phase = Phase::Rest;
  // Having rested until then, the search has kept to its allowance.
  restEnd = static_cast<uint64_t>(
      std::max(0.0, static_cast<double>(effort) -
                        fabric.skippedSteps * numbersPerSkippedStep));
}

void SteadyState::take(Snapshot &snapshot, bool whole) {
  array.describe(snapshot, whole);
  effort += snapshot.size();
}

// The lengths go 1, 2, 1, 4, 1, 2, 1, 8 and so on, which gives each the same
// share of the time: a short scan finds an inner loop, a long one an outer.
void SteadyState::beginScan(const Agent &agent) {
  phase = Phase::Scan;
  turns = period = 0;
  phaseTurns = turnsPerAgent * fabric.scheduler.agentCount()
               << std::countr_zero(++scans);
  anchor = &agent;
  take(first, /*whole=*/false);
}

// After a whole round of an outer loop, an inner loop's counter is back where
// it was. So the period that changes least is the one that lasts longest.
void SteadyState::sample() {
  take(latest, /*whole=*/false);
  std::optional<size_t> changes = latest.changesSince(first);
  if (!changes || (period != 0 && *changes >= fewestChanges) ||
      latest.periodsAllowed(first) < (phaseTurns - turns) / turns + fewPeriods)
    return;
  period = turns;
  fewestChanges = *changes;
  std::swap(best, latest);
}

void SteadyState::beginTrial() {
  phase = Phase::Trial;
  turns = 0;
  phaseTurns = period;
  best.setSlopes(first);
  take(first, /*whole=*/true);
  steps = fabric.steps;
  progress = fabric.progress;
  periodsLeft = Snapshot::endless;
  array.cores.limitPeriods(&periodsLeft);
}

void SteadyState::endTrial() {
  if (periodsLeft == 0 || (fabric.progress == progress && !skipsIdling))
    return;
  take(latest, /*whole=*/true);
  uint64_t periods = std::min(periodsLeft, latest.periodsAllowed(first));
  if (periods == 0 || periods == Snapshot::endless ||
      !latest.keepsSlopes(first))
    return;
  latest.leap(first, periods);
  fabric.skippedSteps +=
      static_cast<double>(fabric.steps - steps) * static_cast<double>(periods);
}

void SteadyState::look(const Agent &agent) {
  // A control port can change anything, as the host can.
  if (agent.kind == Agent::Controller)
    return restart();
  if (phase == Phase::Rest)
    return beginScan(agent);
  ++turns;
  if (phase == Phase::Scan && &agent == anchor)
    sample();
  if (turns < phaseTurns)
    return;
  if (phase == Phase::Scan && period != 0)
    return beginTrial();
  if (phase == Phase::Trial)
    endTrial();
  rest();
}

} // namespace tileproof
