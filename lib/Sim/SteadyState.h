// Finds a stretch of turns that the array is about to repeat, and leaps to
// where the repeats end.
//
// A scan compares snapshots to guess the period. A trial then runs one period
// under full watch, and only what it proves is skipped. An inner loop comes
// back with each round of its outer one, so between the scans a period that has
// been skipped is tried again.

#ifndef TILEPROOF_SIM_STEADYSTATE_H
#define TILEPROOF_SIM_STEADYSTATE_H

#include "Sim/Fabric.h"

namespace tileproof {

class Array;

class SteadyState {
public:
  SteadyState(Array &array, Fabric &fabric) : array(array), fabric(fabric) {}

  /// To be called after anything but a turn has changed the array.
  void restart();
  void afterTurn(const Agent &agent) {
    if (fabric.steps >= restEnd && enabled)
      look(agent);
  }

  /// It grows whenever it looks at the array.
  uint64_t effortSoFar() const { return effort + retrialEffort; }

  /// The memory, the cores' programs and every observer must describe
  /// themselves.
  bool enabled = false;
  /// Whether to skip periods in which no task gets nearer to its end. Unless
  /// the host is waiting for such agents, it would have gone on meanwhile.
  bool skipsIdling = false;

private:
  enum class Phase : uint8_t { Rest, Scan, Trial };

  void look(const Agent &agent);
  void take(Snapshot &snapshot, bool whole);
  void beginScan(const Agent &agent);
  void sample();
  void endScan();
  void beginRetrial();
  /// Once `first` has been taken whole.
  void beginTrial(std::span<const int64_t> slopes);
  /// Gives the steps that it has skipped.
  double endTrial();
  void remember(double skippedSteps);
  void rest();

  Array &array;
  Fabric &fabric;
  Phase phase = Phase::Rest;
  /// In the array's steps: when it looks next, and when a scan is due.
  uint64_t restEnd = 0;
  uint64_t nextScan = 0;
  /// The numbers that have been taken down in all, for scans with their trials,
  /// and for the retrials of a known period.
  uint64_t effort = 0;
  uint64_t retrialEffort = 0;
  double skippedByRetrials = 0;
  bool isRetrial = false;
  uint64_t scans = 0;
  /// The turns of this phase so far, and in all.
  uint64_t turns = 0;
  uint64_t phaseTurns = 0;
  /// A scan looks after this agent's turns only.
  const Agent *anchor = nullptr;
  Snapshot first;
  Snapshot latest;
  /// The scan's best guess, in turns; 0 for none.
  uint64_t period = 0;
  size_t fewestChanges = 0;
  Snapshot best;
  /// As they were when the trial began.
  uint64_t steps = 0;
  uint64_t progress = 0;
  /// What the cores allow.
  uint64_t periodsLeft = 0;

  /// The period that was skipped last.
  struct Known {
    uint64_t turns = 0;
    std::vector<int64_t> slopes = {};
    /// The `retrialEffort` at which it is given up.
    uint64_t mostEffort = 0;
    /// In the array's steps: when it was skipped, unless a scan or the host has
    /// come since, and how long it last took from there to set in again.
    std::optional<uint64_t> leapedAt = {};
    uint64_t delay = 0;
  } known;
};

} // namespace tileproof

#endif
