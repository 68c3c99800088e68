// A hull may see an overlap that is not there, but never misses one.

#include "Analysis/Hazards/Hull.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace tileproof {
namespace {

/// Eight rows of a matrix that is 64 words wide.
Hull columnsOfMatrix(uint64_t first, uint32_t width) {
  Hull hull;
  hull.add(first, {{{width, 1}, {0, 64}}}, uint64_t{8} * width);
  return hull;
}

TEST(Hull, TellsColumnsApart) {
  EXPECT_FALSE(columnsOfMatrix(0, 16).mayOverlap(columnsOfMatrix(16, 48)));
  EXPECT_TRUE(columnsOfMatrix(0, 17).mayOverlap(columnsOfMatrix(16, 48)));
  EXPECT_TRUE(columnsOfMatrix(0, 16).mayOverlap(columnsOfMatrix(16, 49)));
}

TEST(Hull, TellsApartBlocksThatTakeTurns) {
  std::array<Hull, 2> hulls;
  for (uint64_t block = 0; block < 10; ++block) {
    hulls[block % 2].add(block * 32, {{{8, 1}, {0, 8}}}, 32);
    EXPECT_FALSE(hulls[0].mayOverlap(hulls[1])) << block;
  }
}

TEST(Hull, MissesNoOverlap) {
  std::mt19937 random(3); // NOLINT(bugprone-random-generator-seed)
  auto upTo = [&](uint32_t most) -> uint32_t { return random() % (most + 1); };
  int apart = 0;
  for (int round = 0; round < 4000; ++round) {
    std::array<Hull, 2> hulls;
    std::array<std::set<uint64_t>, 2> words;
    for (uint32_t transfer = 0, all = 2 + upTo(2); transfer < all; ++transfer) {
      Pattern pattern;
      unsigned outermost = upTo(maxDimensions - 1);
      for (unsigned d = 0; d <= outermost; ++d)
        pattern[d] = {d < outermost ? 1 + upTo(3) : 0,
                      upTo(1) == 0 ? upTo(3) : 12 * upTo(3)};
      uint64_t first = upTo(5) + 12 * upTo(4);
      uint64_t length = upTo(9);
      hulls[transfer % 2].add(first, pattern, length);
      forEachRun(pattern, 0, length,
                 [&](uint64_t offset, uint64_t count, uint64_t) {
                   for (uint64_t i = 0; i < count; ++i)
                     words[transfer % 2].insert(first + offset + i);
                 });
    }
    if (hulls[0].mayOverlap(hulls[1]))
      continue;
    ++apart;
    for (uint64_t word : words[0])
      ASSERT_FALSE(words[1].contains(word)) << round;
  }
  EXPECT_GT(apart, 1000);
}

} // namespace
} // namespace tileproof
