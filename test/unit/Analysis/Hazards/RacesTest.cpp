// Which pairs of accesses race. How grave a race is, the tests of `check` say.

#include "Analysis/Search/Attempt.h"
#include "Analysis/Timing/TimingModel.h"
#include "HandBuilt.h"

#include <gtest/gtest.h>

namespace tileproof::test {
namespace {

/// For each race, the ops of its two accesses.
using Pairs = std::vector<std::set<OpId>>;

class RaceFinding : public testing::Test, Workload {
protected:
  Pairs races() {
    Subject subject = {design.configuration, design.sequence,
                       /*hasSequence=*/true,
                       [&] { return std::make_unique<Lent>(design); }, *this};
    Attempt result =
        attempt(subject, {.dispatches = 1, .skipsRepeats = false}, {});
    EXPECT_FALSE(result.hang);
    Pairs pairs;
    for (const Finding &finding : result.faults)
      if (finding.rule == Rule::DataRace)
        pairs.push_back({finding.at, finding.notes.at(0).at});
    return pairs;
  }
  static Pairs raceOf(OpId one, OpId other) { return Pairs(1, {one, other}); }

  /// The host takes words from one tile, and sends words to the other.
  OpId receiveInto(const BufferDescriptor &bd) {
    design.route(mm2s(lower), s2mm(shim));
    design.task(mm2s(lower), 0, tileBd(0, bd.length));
    return design.task(s2mm(shim), 0, bd);
  }
  OpId sendFrom(const BufferDescriptor &bd) {
    design.route(mm2s(shim), s2mm(upper));
    design.task(s2mm(upper), 0, tileBd(0, bd.length));
    return design.task(mm2s(shim), 1, bd);
  }
  /// A channel fills the buffer twice, and a core reads it each time.
  void fillAndRead(int32_t freeAtStart) {
    LockId free = design.lock(lower, 0, freeAtStart);
    LockId full = design.lock(lower, 1);
    BufferDescriptor bd = tileBd(0, 4);
    bd.at = op(1);
    design.route(mm2s(shim), s2mm(lower));
    design.ring(s2mm(lower), 0, bd, 0, 1);
    design.loopingCore(
        lower, {acquire(full), access(Use::Read, op(2), x), release(free)});
    design.task(mm2s(shim), 0, hostBd(0, 0, 8));
  }

  HandBuilt design;
  const uint32_t x = design.buffer(lower, 8);

private:
  struct Lent final : Backend {
    explicit Lent(Backend &owner) : owner(owner) {}
    Parts load(uint32_t number, bool ran) override {
      return owner.load(number, ran);
    }

    Backend &owner;
  };

  const std::vector<Work> *between(const CoreOutline &, std::optional<uint32_t>,
                                   uint32_t) override {
    return &work;
  }

  std::vector<Work> work = {{Work::Code, 10}};
};

TEST_F(RaceFinding, SeesAWriteAndAReadThatShareOneWord) {
  design.core(lower, {access(Use::Write, op(1), x, 0, 4)});
  design.core(upper, {access(Use::Read, op(2), x, 3, 4)});
  EXPECT_EQ(races(), raceOf(op(1), op(2)));
}

TEST_F(RaceFinding, PassesNeighbouringWords) {
  design.core(lower, {access(Use::Write, op(1), x, 0, 4)});
  design.core(upper, {access(Use::Write, op(2), x, 4, 4)});
  EXPECT_EQ(races(), Pairs{});
}

TEST_F(RaceFinding, PassesTwoReads) {
  design.core(lower, {access(Use::Read, op(1), x)});
  design.core(upper, {access(Use::Read, op(2), x)});
  EXPECT_EQ(races(), Pairs{});
}

TEST_F(RaceFinding, SeesOnlyTheWriteThatComesAfterTheRelease) {
  LockId lock = design.lock(lower, 0);
  design.core(lower, {access(Use::Write, op(1), x, 0, 4), release(lock),
                      access(Use::Write, op(2), x, 4, 4)});
  design.core(upper, {acquire(lock), access(Use::Read, op(3), x, 0, 8)});
  EXPECT_EQ(races(), raceOf(op(2), op(3)));
}

TEST_F(RaceFinding, PassesARingWhoseLockCountsItsBuffers) {
  fillAndRead(1);
  EXPECT_EQ(races(), Pairs{});
}

TEST_F(RaceFinding, SeesARingWhoseLockCountsOneTooMany) {
  fillAndRead(2);
  EXPECT_EQ(races(), raceOf(op(1), op(2)));
}

TEST_F(RaceFinding, SeesTwoTransfersInOneArgument) {
  OpId write = receiveInto(hostBd(0, 0, 8));
  OpId read = sendFrom(hostBd(0, 4, 8));
  EXPECT_EQ(races(), raceOf(write, read));
}

TEST_F(RaceFinding, PassesThemWithAWaitBetween) {
  receiveInto(hostBd(0, 0, 8));
  design.host(Await{s2mm(shim)});
  sendFrom(hostBd(0, 4, 8));
  EXPECT_EQ(races(), Pairs{});
}

TEST_F(RaceFinding, PassesTransfersThatInterleave) {
  BufferDescriptor even = hostBd(0, 0, 8);
  BufferDescriptor odd = hostBd(0, 1, 8);
  even.pattern[0].stride = odd.pattern[0].stride = 2;
  receiveInto(even);
  sendFrom(odd);
  EXPECT_EQ(races(), Pairs{});
}

TEST_F(RaceFinding, SeesAnOverlapAfterTransfersThatWereApart) {
  OpId write = receiveInto(hostBd(0, 0, 8));
  sendFrom(hostBd(0, 8, 8));
  design.task(s2mm(upper), 1, tileBd(0, 8));
  OpId read = design.task(mm2s(shim), 2, hostBd(0, 7, 8));
  EXPECT_EQ(races(), raceOf(write, read));
}

TEST_F(RaceFinding, FollowsAnUpdateInPlaceWordByWord) {
  for (uint64_t first : {0, 1}) {
    design.sequence.instructions.clear();
    design.configuration.wiring.routes.clear();
    design.route(mm2s(shim), s2mm(shim));
    OpId write = design.task(s2mm(shim), 0, hostBd(0, 8, 1));
    design.task(s2mm(shim), 1, hostBd(0, 64, 15));
    // Only the word that has come is known to have been read.
    OpId read = design.task(mm2s(shim), 2, hostBd(0, 8 - first, 16));
    EXPECT_EQ(races(), first == 0 ? Pairs{} : raceOf(write, read));
  }
}

TEST_F(RaceFinding, SeesAnRtpThatIsReadWithNoLock) {
  design.core(lower, {access(Use::Read, op(1), x)});
  OpId write = design.host(WriteMemory{lower, 0, 7});
  EXPECT_EQ(races(), raceOf(op(1), write));
}

TEST_F(RaceFinding, PassesAnRtpThatALockGuards) {
  LockId lock = design.lock(lower, 0);
  design.core(lower, {acquire(lock), access(Use::Read, op(1), x)});
  design.host(WriteMemory{lower, 0, 7});
  design.host(SetLock{lock, 1});
  EXPECT_EQ(races(), Pairs{});
}

} // namespace
} // namespace tileproof::test
