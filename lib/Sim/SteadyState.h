// Finds a stretch of turns that the array is about to repeat, and leaps to
// where the repeats end.
//
// A scan compares snapshots to guess the period. A trial then runs one period
// under full watch, and only what it proves is skipped.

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
  uint64_t effortSoFar() const { return effort; }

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
  void beginTrial();
  void endTrial();
  void rest();

  Array &array;
  Fabric &fabric;
  Phase phase = Phase::Rest;
  /// In the array's steps.
  uint64_t restEnd = 0;
  /// The numbers that have been taken down in all.
  uint64_t effort = 0;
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
};

} // namespace tileproof

#endif
