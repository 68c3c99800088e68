// Locks that count, and those of the first generation, which do not.

#include "HandBuilt.h"

#include <gtest/gtest.h>

namespace tileproof::test {
namespace {

TEST(Locks, AcquireAtLeastTakesAllOrNothing) {
  HandBuilt design;
  LockId lock = design.lock(lower, 0, 3);
  Locks &locks = design.load().fabric.locks;
  EXPECT_TRUE(locks.tryAcquire(nullptr, {lock, LockAction::AcquireAtLeast, 2}));
  EXPECT_EQ(locks.valueOf(lock), 1);
  EXPECT_FALSE(
      locks.tryAcquire(nullptr, {lock, LockAction::AcquireAtLeast, 2}));
  EXPECT_EQ(locks.valueOf(lock), 1);
}

TEST(Locks, AcquireWantsTheExactValueAndLeavesIt) {
  HandBuilt design;
  LockId lock = design.lock(lower, 0, 3);
  Locks &locks = design.load().fabric.locks;
  EXPECT_FALSE(locks.tryAcquire(nullptr, {lock, LockAction::Acquire, 2}));
  EXPECT_TRUE(locks.tryAcquire(nullptr, {lock, LockAction::Acquire, 3}));
  EXPECT_EQ(locks.valueOf(lock), 3);
}

TEST(Locks, OfTheFirstGenerationAreHeldUntilReleased) {
  HandBuilt design("xcvc1902");
  LockId lock = design.lock(lower, 0);
  Locks &locks = design.load().fabric.locks;
  EXPECT_FALSE(locks.tryAcquire(nullptr, {lock, LockAction::Acquire, 1}));
  EXPECT_TRUE(locks.tryAcquire(nullptr, {lock, LockAction::Acquire, 0}));
  LockUse any = {lock, LockAction::Acquire, anyLockValue};
  EXPECT_FALSE(locks.tryAcquire(nullptr, any));

  locks.release(nullptr, {lock, LockAction::Release, 1}, op(1));
  EXPECT_TRUE(locks.tryAcquire(nullptr, any));
  locks.release(nullptr, {lock, LockAction::Release, anyLockValue}, op(2));
  EXPECT_EQ(locks.valueOf(lock), 1);
}

TEST(Locks, StopAtEachEndOfTheirRangeAndReportItOnce) {
  HandBuilt design;
  LockId lock = design.lock(lower, 0, 62);
  Locks &locks = design.load().fabric.locks;
  locks.release(nullptr, {lock, LockAction::Release, 1}, op(1));
  EXPECT_TRUE(design.faults().empty());

  locks.release(nullptr, {lock, LockAction::Release, 1}, op(2));
  locks.release(nullptr, {lock, LockAction::Release, 1}, op(3));
  EXPECT_EQ(locks.valueOf(lock), 63);
  ASSERT_EQ(design.faults(), std::vector{Rule::LockOutOfRange});
  EXPECT_EQ(design.array().fabric.faults.findings()[0].at, op(2));

  locks.release(nullptr, {lock, LockAction::Release, -64}, op(4));
  EXPECT_EQ(locks.valueOf(lock), 0);
  EXPECT_EQ(design.faults().size(), 2U);
}

TEST(Locks, WakeACoreOnlyWhenThereIsEnough) {
  HandBuilt design;
  LockId lock = design.lock(lower, 0);
  design.core(lower, {acquire(lock, 2)});
  design.core(upper, {release(lock)});
  design.dispatch();
  EXPECT_EQ(design.stateOf(lower), Core::State::Requesting);

  design.host(SetLock{lock, 3});
  design.dispatch();
  EXPECT_EQ(design.stateOf(lower), Core::State::Finished);
  EXPECT_EQ(design.valueOf(lock), 1);
}

TEST(Locks, WakeACoreThatWaitsForALowerValue) {
  HandBuilt design;
  LockId lock = design.lock(lower, 0, 1);
  design.core(lower, {useLock(lock, LockAction::Acquire, 0)});
  design.core(upper, {acquire(lock)});
  design.dispatch();
  EXPECT_EQ(design.stateOf(lower), Core::State::Finished);
}

TEST(Locks, GoToWhoeverTheScheduleFavours) {
  for (Coord slow : {lower, upper}) {
    HandBuilt design;
    LockId lock = design.lock(lower, 0, 1);
    design.core(lower, {acquire(lock)});
    design.core(upper, {acquire(lock)});
    design.load({.schedule = {.delayedAgents = {{slow, Port::Core}}}});
    design.dispatch();
    EXPECT_TRUE(design.array().fabric.locks.isContested(lock));
    EXPECT_EQ(design.stateOf(slow), Core::State::Requesting);
    EXPECT_EQ(design.stateOf(slow == lower ? upper : lower),
              Core::State::Finished);
  }
}

} // namespace
} // namespace tileproof::test
