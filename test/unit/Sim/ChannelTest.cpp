// A DMA channel's BDs, its tasks and its queue.

#include "HandBuilt.h"

#include <gtest/gtest.h>

#include <numeric>

namespace tileproof::test {
namespace {

/// The shim sends argument 0, which counts from 1, back into argument 1.
class Channels : public testing::Test {
protected:
  Channels() {
    design.route(sender, receiver);
    Words &input = design.memory.ofArgument(0);
    std::iota(input.begin(), input.end(), 1);
  }

  /// Ends the sequence by taking so many words, and dispatches it.
  Outcome receive(uint32_t words) {
    design.task(receiver, 15, hostBd(1, 0, words));
    design.host(Await{receiver});
    return design.dispatch();
  }
  Words received(uint32_t words) {
    EXPECT_EQ(receive(words), Outcome::Finished);
    return firstOf(design.memory.ofArgument(1), words);
  }
  /// None of these fits into the stream.
  void pushLongTasks(uint32_t count) {
    for (uint32_t i = 0; i < count; ++i)
      design.task(sender, i, hostBd(0, 0, 8));
  }

  const Port sender = mm2s(shim);
  const Port receiver = s2mm(shim);
  HandBuilt design;
};

TEST_F(Channels, RunAWholeChainInEachRun) {
  BufferDescriptor first = hostBd(0, 4, 1);
  first.next = 7;
  design.host(WriteDescriptor{shim, 7, hostBd(0, 0, 2)});
  design.task(sender, 0, first, /*runs=*/2);
  EXPECT_EQ(received(6), (Words{5, 1, 2, 5, 1, 2}));
}

TEST_F(Channels, IterateABdFromOneTaskToTheNext) {
  BufferDescriptor bd = hostBd(0, 0, 1);
  bd.iteration = {.wrap = 3, .stride = 10};
  design.task(sender, 0, bd, /*runs=*/2);
  design.host(Push{sender, 0, /*runs=*/2});
  EXPECT_EQ(received(4), (Words{1, 11, 21, 1}));
}

TEST_F(Channels, IssueOneTctForEachTaskThatAsks) {
  design.task(sender, 0, hostBd(0, 0, 1), /*runs=*/3);
  design.host(Push{sender, 0, 1, /*tct=*/false});
  design.host(Await{sender});
  OpId second = design.host(Await{sender});
  EXPECT_EQ(design.dispatch(), Outcome::Hung);
  EXPECT_EQ(design.array().unfinished().front().at, second);
  EXPECT_EQ(design.channel(sender).moved(), 4U);
}

TEST_F(Channels, ReadABdOnlyWhenItsTaskStarts) {
  design.task(sender, 0, hostBd(0, 0, 5));
  design.task(sender, 1, hostBd(0, 10, 1));
  design.host(WriteDescriptor{shim, 0, hostBd(0, 20, 5)});
  design.host(WriteDescriptor{shim, 1, hostBd(0, 30, 1)});
  EXPECT_EQ(received(6), (Words{1, 2, 3, 4, 5, 31}));
}

TEST_F(Channels, GoRoundARingAsOftenAsItsLockAllows) {
  LockId full = design.lock(shim, 0, 3);
  LockId free = design.lock(shim, 1);
  design.ring(sender, 0, hostBd(0, 0, 2), 0, 1);
  EXPECT_EQ(receive(7), Outcome::Hung);
  EXPECT_EQ(design.channel(receiver).moved(), 6U);
  EXPECT_EQ(design.channel(sender).state(), Channel::State::Acquiring);
  EXPECT_EQ(design.valueOf(full), 0);
  EXPECT_EQ(design.valueOf(free), 3);
}

TEST_F(Channels, HaltAtABdThatWasNeverWritten) {
  design.host(Push{sender, 3});
  EXPECT_EQ(receive(1), Outcome::Stopped);
  EXPECT_EQ(design.channel(sender).state(), Channel::State::Halted);
  EXPECT_EQ(design.faults(), std::vector{Rule::BadDescriptor});
}

TEST_F(Channels, QueueFourTasksBehindTheRunningOne) {
  pushLongTasks(5);
  EXPECT_EQ(receive(40), Outcome::Finished);
  EXPECT_TRUE(design.array().fabric.drops.empty());
}

TEST_F(Channels, DropATaskForWhichNoRoomCanCome) {
  pushLongTasks(6);
  OpId sixth = design.sequence.instructions.back().at;
  EXPECT_EQ(receive(48), Outcome::Hung);
  EXPECT_EQ(design.channel(receiver).moved(), 40U);
  EXPECT_TRUE(design.channel(sender).overflowed);
  ASSERT_EQ(design.array().fabric.drops.size(), 1U);
  EXPECT_EQ(design.array().fabric.drops[0].at, sixth);
}

TEST_F(Channels, KeepATaskForWhichRoomComes) {
  design.task(receiver, 15, hostBd(1, 0, 48));
  pushLongTasks(6);
  design.host(Await{receiver});
  design.load({.schedule = {.hostNeverPauses = true}});
  EXPECT_EQ(design.dispatch(), Outcome::Finished);
  EXPECT_TRUE(design.array().fabric.drops.empty());
}

TEST_F(Channels, DropNothingFromABoundlessQueue) {
  pushLongTasks(6);
  design.load({.boundlessQueues = true});
  EXPECT_EQ(receive(48), Outcome::Finished);
}

TEST_F(Channels, ForgetTheirTasksWhenResetButNotWhatTheyHaveSent) {
  pushLongTasks(2);
  design.dispatch();
  design.channel(sender).reset();
  design.sequence = {};
  design.task(sender, 0, hostBd(0, 20, 2));
  EXPECT_EQ(received(6), (Words{1, 2, 3, 4, 21, 22}));
}

} // namespace
} // namespace tileproof::test
