// What the timing model keeps in place of every span gives the same figures.

#include "Analysis/Timing/Timeline.h"

#include <gtest/gtest.h>

#include <random>

namespace tileproof::test {
namespace {

using Shares = std::map<CriticalPaths::Activity, double>;

TEST(CriticalPaths, CompactingKeepsEachPathsShares) {
  constexpr uint32_t lanes = 6;
  std::mt19937 chance(7); // NOLINT(bugprone-random-generator-seed)
  CriticalPaths paths;
  std::array<CriticalPaths::End, lanes> ends = {};
  std::array<Shares, lanes> expected;
  std::vector<CriticalPaths::End *> held;
  held.reserve(lanes);
  for (CriticalPaths::End &end : ends)
    held.push_back(&end);
  for (int step = 0; step < 200'000; ++step) {
    uint32_t lane = chance() % lanes;
    if (uint32_t other = chance() % (size_t{8} * lanes); other < lanes) {
      ends[lane] = ends[other];
      expected[lane] = expected[other];
    }
    CriticalPaths::Activity activity = {lane,
                                        static_cast<uint8_t>(chance() % 3)};
    auto cycles = static_cast<double>(1 + chance() % 100);
    ends[lane] = paths.extend(ends[lane], activity, cycles);
    expected[lane][activity] += cycles;
    if (paths.isFull())
      paths.compact(held);
    ASSERT_LT(ends[lane], 40'000U);
  }
  for (uint32_t lane = 0; lane < lanes; ++lane)
    EXPECT_EQ(paths.sharesOf(ends[lane]), expected[lane]);
}

TEST(LaneTotals, LeaveOutWhatFollowsTheEnd) {
  LaneTotals totals;
  for (int i = 0; i < 100'000; ++i) {
    totals.add(10.0 * i, 10.0 * i + 3);
    totals.addMoving(10.0 * i, 10.0 * i + 3);
    totals.add(10.0 * i + 3, 10.0 * i + 10, 5);
  }
  LaneTotals::Sums sums = totals.until(999'901);
  EXPECT_EQ(sums.busy, 3 * 99'990 + 1);
  EXPECT_EQ(sums.waits[5], 7 * 99'990);
  EXPECT_NEAR(*totals.lastThreeQuarters(), 750'000, 20);
}

TEST(Timeline, IsCompleteUpToWhereItEnds) {
  Profile profile;
  profile.lanes.push_back({"a core"});
  TimelineWriter writer(1000);
  for (int i = 0; i < 50'000; ++i)
    writer.add(profile, 1,
               Profile::Span{1.0 * i, i + 1.0, Profile::State::Calling});
  writer.add(profile, 0, Profile::Span{0, 50'000, Profile::State::AwaitingTct});
  EXPECT_LT(profile.lanes[1].spans.size(), 1100U);
  EXPECT_EQ(profile.lanes[1].spans.back().end, profile.timelineEnd);
  EXPECT_EQ(profile.lanes[0].spans.size(), 1U);
}

TEST(Timeline, KeepsTheLastOfEqualWrites) {
  Profile profile;
  TimelineWriter writer(100);
  for (uint32_t i = 0; i < 200'000; ++i)
    writer.add(profile, Profile::Write{1.0 * i, {{0, 2}, i % 4 * 4}, 1, ~0U});
  EXPECT_LT(profile.writes.size(), 2 * briefTimeline);
  EXPECT_EQ(profile.timelineEnd, 100);
  EXPECT_EQ(profile.writes.back().time, 199'999);
  EXPECT_TRUE(
      std::ranges::is_sorted(profile.writes, {}, &Profile::Write::time));
}

} // namespace
} // namespace tileproof::test
