// The locks of all tiles.

#ifndef TILEPROOF_ARRAY_LOCKS_H
#define TILEPROOF_ARRAY_LOCKS_H

#include "Array/Configuration.h"
#include "Array/Scheduler.h"
#include "Findings/Finding.h"

namespace tileproof {

class Locks {
public:
  Locks(const Configuration &configuration, Scheduler &scheduler,
        Report &faults);

  /// Grants a request, or has the agent woken when the lock next changes. Here
  /// `use.lock` is a LockId.
  bool acquire(Agent &agent, const LockUse &use);
  void release(const LockUse &use, Position at);
  void set(LockId lock, int32_t value);

  int32_t valueOf(LockId lock) const { return locks[lock].value; }

private:
  struct Lock {
    int32_t value = 0;
    bool held = false;
    bool leftRange = false;
    WaitList waiting;
  };

  void reportRange(const LockUse &use, Position at);

  const Configuration &configuration;
  Scheduler &scheduler;
  Report &faults;
  bool counting;
  std::vector<Lock> locks;
};

} // namespace tileproof

#endif
