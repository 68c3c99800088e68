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
/// A step takes about as long as so many numbers of a snapshot.
constexpr double numbersPerStep = 20;
/// Scans may take down one for each step that is run, and more for each that
/// they save.
constexpr double numbersPerSkippedStep = 8;
/// After each leap that has paid, so many retrials may fail.
constexpr uint64_t retrialsPerLeap = 8;

} // namespace

void SteadyState::restart() {
  known.leapedAt.reset();
  if (phase != Phase::Rest)
    rest();
  nextScan = std::max(nextScan, fabric.steps + shortWait);
  restEnd = std::max(restEnd, fabric.steps + shortWait);
  scans = 0;
  skipsIdling = false;
}

void SteadyState::rest() {
  array.cores.limitPeriods(nullptr);
  phase = Phase::Rest;
  // Having rested until then, the search has kept to its allowance.
  if (!isRetrial)
    nextScan = static_cast<uint64_t>(
        std::max(0.0, static_cast<double>(effort) -
                          (fabric.skippedSteps - skippedByRetrials) *
                              numbersPerSkippedStep));
  restEnd = nextScan;
  if (retrialEffort < known.mostEffort)
    restEnd = std::min(restEnd, known.leapedAt.value_or(0) + known.delay);
}

void SteadyState::take(Snapshot &snapshot, bool whole) {
  array.describe(snapshot, whole);
  (isRetrial ? retrialEffort : effort) += snapshot.size();
}

// The lengths go 1, 2, 1, 4, 1, 2, 1, 8 and so on, which gives each the same
// share of the time: a short scan finds an inner loop, a long one an outer.
void SteadyState::beginScan(const Agent &agent) {
  phase = Phase::Scan;
  known.leapedAt.reset();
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

void SteadyState::beginRetrial() {
  period = known.turns;
  std::swap(best, first);
  take(first, /*whole=*/true);
  // A core has more variables once it has been round its outer loop.
  bool isOutdated =
      first.variableCount() != known.slopes.size() && first.changesSince(best);
  beginTrial(isOutdated ? first.slopesSince(best) : known.slopes);
}

void SteadyState::endScan() {
  std::vector<int64_t> slopes = best.slopesSince(first);
  take(first, /*whole=*/true);
  beginTrial(slopes);
}

void SteadyState::beginTrial(std::span<const int64_t> slopes) {
  first.setSlopes(slopes);
  phase = Phase::Trial;
  turns = 0;
  phaseTurns = period;
  steps = fabric.steps;
  progress = fabric.progress;
  periodsLeft = Snapshot::endless;
  array.cores.limitPeriods(&periodsLeft);
}

double SteadyState::endTrial() {
  if (periodsLeft == 0 || (fabric.progress == progress && !skipsIdling))
    return 0;
  take(latest, /*whole=*/true);
  uint64_t periods = std::min(periodsLeft, latest.periodsAllowed(first));
  if (periods == 0 || periods == Snapshot::endless ||
      !latest.keepsSlopes(first))
    return 0;
  latest.leap(first, periods);
  return static_cast<double>(fabric.steps - steps) *
         static_cast<double>(periods);
}

void SteadyState::remember(double skippedSteps) {
  fabric.skippedSteps += skippedSteps;
  if (isRetrial)
    skippedByRetrials += skippedSteps;
  uint64_t trialEffort = 2 * latest.size();
  // A scan finds a loop only when much of it is past, so its leap need not pay.
  if (skippedSteps == 0 ||
      (isRetrial &&
       skippedSteps * numbersPerStep < static_cast<double>(2 * trialEffort)))
    return;
  if (std::vector<int64_t> slopes = latest.slopesSince(first);
      period != known.turns || slopes != known.slopes ||
      (!isRetrial && retrialEffort >= known.mostEffort))
    known = {period, std::move(slopes)};
  else if (known.leapedAt)
    known.delay = steps - *known.leapedAt;
  known.leapedAt = fabric.steps;
  known.mostEffort = retrialEffort + retrialsPerLeap * trialEffort;
}

void SteadyState::look(const Agent &agent) {
  // A control port can change anything, as the host can.
  if (agent.kind == Agent::Controller)
    return restart();
  if (phase == Phase::Rest) {
    isRetrial = fabric.steps < nextScan;
    if (!isRetrial)
      beginScan(agent);
    else if (array.rounds.isLooking())
      restEnd = nextScan;
    else
      beginRetrial();
    return;
  }
  ++turns;
  if (phase == Phase::Scan && &agent == anchor)
    sample();
  if (turns < phaseTurns)
    return;
  if (phase == Phase::Scan && period != 0)
    return endScan();
  if (phase == Phase::Trial)
    remember(endTrial());
  rest();
  // So two retrials in a row begin just one period apart.
  afterTurn(agent);
}

} // namespace tileproof
