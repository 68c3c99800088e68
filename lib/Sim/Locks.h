// The locks of all tiles.

#ifndef TILEPROOF_SIM_LOCKS_H
#define TILEPROOF_SIM_LOCKS_H

#include "Diagnostics/Finding.h"
#include "Sim/Configuration.h"
#include "Sim/LockTable.h"
#include "Sim/Observer.h"
#include "Sim/Scheduler.h"

namespace tileproof {

class Locks {
public:
  Locks(const Configuration &configuration, Scheduler &scheduler,
        FindingList &faults, const Observers &observers);

  /// Grants a request, or has the agent woken when the lock next changes. Here
  /// `use.lock` is a LockId.
  bool acquire(Agent &agent, const LockUse &use);
  /// One attempt. A null agent is the host.
  bool tryAcquire(const Agent *agent, const LockUse &use);
  void release(const Agent *agent, const LockUse &use, OpId at);
  void set(LockId lock, int32_t value);

  void describe(Snapshot &snapshot) const;

  struct State {
    int32_t value = 0;
    bool held = false;
    /// Whether it has ever been taken out of its range, each way.
    bool overflowed = false;
    bool underflowed = false;
  };

  const State &stateOf(LockId lock) const { return locks[lock]; }
  /// Whether more than one agent has asked for it.
  bool isContested(LockId lock) const { return locks[lock].contested; }
  int32_t valueOf(LockId lock) const { return locks[lock].value; }

private:
  /// One fills a line of the processor's cache.
  struct alignas(64) Lock : State {
    WaitList waiting;
    const Agent *firstTaker = nullptr;
    bool contested = false;
    bool used = false;
  };

  Lock &useOf(LockId id);
  [[gnu::noinline]] void noteFirstUse(LockId id);
  bool grant(const LockUse &use);
  [[gnu::noinline]] void reportRange(const LockUse &use, OpId at);

  const Configuration &configuration;
  Scheduler &scheduler;
  FindingList &faults;
  const Observers &observers;
  bool counting;
  LockTable<Lock> locks;
  /// The few that have been asked for or released.
  std::vector<LockId> usedLocks;
};

} // namespace tileproof

#endif
