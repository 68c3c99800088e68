// What each agent is sure to have seen, whatever the timing.

#include "Analysis/Hazards/HappensBefore.h"
#include "HandBuilt.h"

#include <gtest/gtest.h>

namespace tileproof::test {
namespace {

/// Keeps the moment of each access of a core.
class Ordering : public testing::Test, public Observer {
public:
  void accessed(const Core &core, const BufferAccess &made) override {
    Moment moment = order.now(&core);
    marks[made.access->at] = {moment.place, moment.time + 1};
  }

protected:
  static Step mark(uint32_t number) {
    return access(Use::Write, op(number), 0);
  }

  void load() { design.load({}, {&order, this}); }
  void run() {
    load();
    EXPECT_EQ(design.dispatch(), Outcome::Finished);
  }
  bool coreKnows(Coord tile, uint32_t number) {
    return order.knows(design.array().cores.find(tile), marks.at(op(number)));
  }
  bool hostKnows(uint32_t number) {
    return order.knows(nullptr, marks.at(op(number)));
  }

  HandBuilt design;
  HappensBefore order;

private:
  std::map<OpId, Moment> marks;
};

TEST_F(Ordering, IsNotTheOrderOfOneRun) {
  design.core(lower, {mark(1)});
  design.core(upper, {mark(2)});
  run();
  EXPECT_TRUE(coreKnows(lower, 1));
  EXPECT_FALSE(coreKnows(upper, 1));
  EXPECT_FALSE(coreKnows(lower, 2));
  EXPECT_FALSE(hostKnows(1));
}

TEST_F(Ordering, PassesOnWhatCameBeforeARelease) {
  LockId lock = design.lock(lower, 0);
  design.core(lower, {mark(1), release(lock), mark(2)});
  design.core(upper, {acquire(lock), mark(3)});
  run();
  EXPECT_TRUE(coreKnows(upper, 1));
  EXPECT_FALSE(coreKnows(upper, 2));
  EXPECT_FALSE(coreKnows(lower, 3));
}

TEST_F(Ordering, CountsOnlyTheReleasesThatAnAcquireNeeded) {
  // The lock has three when the core takes two, one of them there from the
  // start.
  LockId lock = design.lock(lower, 0, 1);
  LockId go = design.lock(lower, 1);
  design.core(lower, {mark(1), release(lock), mark(2), release(lock)});
  design.core(upper, {acquire(go), acquire(lock, 2)});
  design.host(SetLock{go, 1});
  run();
  EXPECT_EQ(design.valueOf(lock), 1);
  EXPECT_TRUE(coreKnows(upper, 1));
  EXPECT_FALSE(coreKnows(upper, 2));
}

TEST_F(Ordering, ReachesTheHostThroughAStreamAndItsTct) {
  design.core(lower, {mark(1), release(design.lock(lower, 0)), mark(2)});
  design.route(mm2s(lower), s2mm(shim));
  design.ring(mm2s(lower), 0, tileBd(0, 4), 0, 1);
  design.task(s2mm(shim), 0, hostBd(0, 0, 4));
  run();
  EXPECT_FALSE(hostKnows(1));

  design.host(Await{s2mm(shim)});
  run();
  EXPECT_TRUE(hostKnows(1));
  EXPECT_FALSE(hostKnows(2));
}

TEST_F(Ordering, FollowsAStreamWordByWord) {
  design.route(mm2s(shim), s2mm(lower));
  design.task(mm2s(shim), 0, hostBd(0, 0, 5));
  design.task(s2mm(lower), 0, tileBd(0, 3));
  load();
  uint32_t sender = order.now(&design.channel(mm2s(shim))).place;
  design.dispatch();
  EXPECT_EQ(design.channel(mm2s(shim)).moved(), 5U);
  EXPECT_TRUE(order.knows(&design.channel(s2mm(lower)), {sender, 3}));
  EXPECT_FALSE(order.knows(&design.channel(s2mm(lower)), {sender, 4}));
}

TEST_F(Ordering, TellsASenderOfTheReceiverOnlyPastTheBuffering) {
  for (uint32_t words : {4U, 5U}) {
    HandBuilt each;
    each.core(lower, {mark(1), release(each.lock(lower, 0))});
    each.route(mm2s(shim), s2mm(lower));
    each.ring(s2mm(lower), 0, tileBd(0, 8), 0, 1);
    each.task(mm2s(shim), 0, hostBd(0, 0, words));
    each.host(Await{mm2s(shim)});
    each.load({}, {&order, this});
    EXPECT_EQ(each.dispatch(), Outcome::Finished);
    EXPECT_EQ(hostKnows(1), words > 4);
  }
}

} // namespace
} // namespace tileproof::test
