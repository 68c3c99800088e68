#include "Sim/Locks.h"

#include "Sim/Parts.h"
#include "Support/Wording.h"

#include <utility>

namespace tileproof {

Locks::Locks(const Configuration &configuration, Scheduler &scheduler,
             FindingList &faults, const Observers &observers)
    : configuration(configuration), scheduler(scheduler), faults(faults),
      observers(observers),
      counting(configuration.device->architecture->countingLocks),
      locks(configuration.device->tileCount()) {
  for (const auto &[id, info] : configuration.locks)
    locks[id].value = info.initial;
}

void Locks::noteFirstUse(LockId id) {
  locks[id].used = true;
  usedLocks.push_back(id);
}

Locks::Lock &Locks::useOf(LockId id) {
  if (!locks[id].used)
    noteFirstUse(id);
  return locks[id];
}

void Locks::describe(Snapshot &snapshot) const {
  for (LockId id : usedLocks) {
    const Lock &lock = locks[id];
    snapshot.fixed(lock.value, lock.held, lock.contested);
    lock.waiting.describe(snapshot);
  }
}

bool Locks::acquire(Agent &agent, const LockUse &use) {
  Lock &lock = useOf(use.lock);
  if (!lock.firstTaker)
    lock.firstTaker = &agent;
  lock.contested |= counting && lock.firstTaker != &agent;
  if (tryAcquire(&agent, use))
    return true;
  lock.waiting.add(agent);
  return false;
}

bool Locks::tryAcquire(const Agent *agent, const LockUse &use) {
  if (!grant(use))
    return false;
  observers.tell(&Observer::acquired, agent, use);
  return true;
}

bool Locks::grant(const LockUse &use) {
  Lock &lock = locks[use.lock];
  if (!counting) {
    if (!lock.held && (use.value == anyLockValue || use.value == lock.value)) {
      lock.held = true;
      return true;
    }
  } else if (use.action == LockAction::Acquire) {
    if (lock.value == use.value)
      return true;
  } else if (lock.value >= use.value) {
    // A core may ask for less than nothing.
    lock.value = std::min(lock.value - use.value, maxLockValue);
    // Someone may wait for just this lower value.
    lock.waiting.wakeAll(scheduler);
    return true;
  }
  return false;
}

void Locks::release(const Agent *agent, const LockUse &use, OpId at) {
  observers.tell(&Observer::released, agent, use);
  Lock &lock = useOf(use.lock);
  if (counting) {
    int64_t sum = int64_t{lock.value} + use.value;
    if (sum < 0 || sum > maxLockValue)
      reportRange(use, at);
    lock.value =
        static_cast<int32_t>(std::clamp<int64_t>(sum, 0, maxLockValue));
  } else {
    lock.held = false;
    if (use.value != anyLockValue)
      lock.value = use.value;
  }
  lock.waiting.wakeAll(scheduler);
}

void Locks::set(LockId lock, int32_t value) {
  observers.tell(&Observer::lockSet, lock, value);
  locks[lock].value = value;
  locks[lock].waiting.wakeAll(scheduler);
}

void Locks::reportRange(const LockUse &use, OpId at) {
  Lock &lock = locks[use.lock];
  if (std::exchange(use.value < 0 ? lock.underflowed : lock.overflowed, true))
    return;
  Finding &finding = faults.add(
      Rule::LockOutOfRange, at,
      cat("this release takes ", configuration.nameOfLock(use.lock), " from ",
          lock.value, " to ", int64_t{lock.value} + use.value,
          ", but a lock holds only 0 to ", maxLockValue));
  finding.parts = {part::lock(use.lock)};
  if (auto info = configuration.locks.find(use.lock);
      info != configuration.locks.end())
    finding.note(info->second.at,
                 cat("the lock starts at ", info->second.initial));
}

} // namespace tileproof
