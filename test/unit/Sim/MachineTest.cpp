// What lasts from one dispatch to the next, and what lasts through a load.

#include "HandBuilt.h"

#include <gtest/gtest.h>

namespace tileproof::test {
namespace {

/// The shim takes `words` from a tile, which sends four whenever its core says.
void receiveFromRing(HandBuilt &design, uint64_t words) {
  design.route(mm2s(lower), s2mm(shim));
  design.ring(mm2s(lower), 0, tileBd(0, 4), 0, 1);
  design.task(s2mm(shim), 0, hostBd(0, 0, words));
  design.host(Await{s2mm(shim)});
}

TEST(Machine, StartsCoresOnceAndNotOnEachDispatch) {
  HandBuilt design;
  LockId full = design.lock(lower, 0);
  design.core(lower, {release(full, 2)});
  receiveFromRing(design, 4);
  EXPECT_EQ(design.dispatch(), Outcome::Finished);
  EXPECT_EQ(design.dispatch(), Outcome::Finished);
  EXPECT_EQ(design.dispatch(), Outcome::Hung);
  EXPECT_EQ(design.array().awaited(), &design.channel(s2mm(shim)));
  EXPECT_EQ(design.loads, Words{0});
}

TEST(Machine, KeepsUnreadTctsButCountsWordsAnew) {
  HandBuilt design;
  design.route(mm2s(shim), s2mm(shim));
  design.task(mm2s(shim), 0, hostBd(0, 0, 8));
  design.task(s2mm(shim), 1, hostBd(1, 0, 8));
  design.host(Await{s2mm(shim)});
  for (uint32_t done = 1; done <= 3; ++done) {
    EXPECT_EQ(design.dispatch(), Outcome::Finished);
    EXPECT_EQ(design.channel(mm2s(shim)).tcts, done);
    EXPECT_EQ(design.channel(mm2s(shim)).moved(), 8U);
  }
}

TEST(Machine, ResetsAllButMemoryOnALoad) {
  HandBuilt design;
  LockId lock = design.lock(lower, 0, 1);
  design.host(SetLock{lock, 9});
  design.host(WriteMemory{lower, 0, 42});
  design.task(mm2s(lower), 0, tileBd(0, 8));
  design.host(Load{3});
  design.host(WriteMemory{lower, wordBytes, 43});
  EXPECT_EQ(design.dispatch(), Outcome::Finished);
  EXPECT_EQ(design.loads, (Words{0, 3}));
  EXPECT_EQ(design.valueOf(lock), 1);
  EXPECT_TRUE(design.channel(mm2s(lower)).pending().empty());
  EXPECT_FALSE(design.array().fabric.descriptor(lower, 0).valid);
  EXPECT_EQ(firstOf(design.memory.ofTile(lower), 2), (Words{42, 43}));
}

TEST(Machine, KeepsFaultsAndLimitsThroughALoad) {
  HandBuilt design;
  design.host(Push{mm2s(lower), 3});
  design.host(Load{});
  design.budget.steps = 1000;
  design.dispatch();
  EXPECT_EQ(design.faults(), std::vector{Rule::BadDescriptor});
  EXPECT_EQ(design.array().stepLimit, 1000U);
}

/// Starts a task for each of these BDs, which sends one word from the shim to
/// itself. Gives how many words have arrived at each push.
Words wordsAtPushes(const Words &descriptors) {
  struct Counter final : Observer {
    void received(const StreamSink &, uint64_t words) override {
      sofar += words;
    }
    void taskPushed(const Channel &channel) override {
      if (channel.source)
        counts.push_back(sofar);
    }

    uint32_t sofar = 0;
    Words counts;
  } counter;
  HandBuilt design;
  design.route(mm2s(shim), s2mm(shim));
  design.task(s2mm(shim), 15, hostBd(1, 0, descriptors.size()));
  for (auto [word, descriptor] : llvm::enumerate(descriptors))
    design.task(mm2s(shim), descriptor, hostBd(0, word, 1));
  design.host(Await{s2mm(shim)});
  design.load(Scenario{}, {&counter}).startsTasksTogether = true;
  EXPECT_EQ(design.dispatch(), Outcome::Finished);
  return counter.counts;
}

TEST(Machine, StartsTasksTogetherWhileBdsAndTheQueueLast) {
  EXPECT_EQ(wordsAtPushes({0, 1, 2}), (Words{0, 0, 0}));
  EXPECT_EQ(wordsAtPushes({0, 1, 1, 0}), (Words{0, 0, 2, 2}));
  EXPECT_EQ(wordsAtPushes({0, 1, 2, 3, 4, 5}), (Words{0, 0, 0, 0, 0, 5}));
}

/// Of 100,000 objects that the host waits for, the core makes each in turn.
void receiveMany(HandBuilt &design) {
  design.memory.keepsData = false;
  LockId full = design.lock(lower, 0);
  LockId free = design.lock(lower, 1, 1);
  design.loopingCore(lower, {acquire(free), release(full)});
  receiveFromRing(design, 400'000);
}

TEST(Machine, GivesUpAtItsLimitOfSteps) {
  HandBuilt design;
  receiveMany(design);
  design.budget.steps = 1000;
  EXPECT_EQ(design.dispatch(), Outcome::OutOfSteps);
}

TEST(Machine, SkipsRepeatsAndEndsInTheSameState) {
  HandBuilt stepping;
  HandBuilt skipping;
  receiveMany(stepping);
  receiveMany(skipping);
  skipping.budget.skipsRepeats = true;
  EXPECT_EQ(stepping.dispatch(), Outcome::Finished);
  EXPECT_EQ(skipping.dispatch(), Outcome::Finished);
  EXPECT_LT(skipping.array().fabric.steps, stepping.array().fabric.steps);
  EXPECT_EQ(skipping.array().state(), stepping.array().state());
  EXPECT_EQ(skipping.channel(mm2s(lower)).moved(),
            stepping.channel(mm2s(lower)).moved());
}

} // namespace
} // namespace tileproof::test
