#include "Target/Splitting.h"

#include <gtest/gtest.h>

#include <random>

namespace tileproof {
namespace {

/// Appends the elements that one pass over a layout moves.
void appendElements(const Layout &layout, std::vector<int64_t> &elements) {
  std::vector<int64_t> places = {layout.offset};
  auto nest = [&](const Layout::Step &step) {
    std::vector<int64_t> outer = std::exchange(places, {});
    for (int64_t start : outer)
      for (int64_t i = 0; i < step.size; ++i)
        places.push_back(start + i * step.stride);
  };
  nest(layout.iteration);
  for (const Layout::Step &step : layout.steps)
    nest(step);
  elements.insert(elements.end(), places.begin(), places.end());
}

TEST(Splitting, PiecesFitAndKeepTheOrderOfTheElements) {
  const TileLimits &shim = aie2.limits(TileKind::Shim);
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  size_t cut = 0;
  for (int round = 0; round < 60; ++round) {
    Layout layout = {wordBytes, 8, 1};
    layout.steps.resize(maxDimensions);
    for (Layout::Step &step : layout.steps)
      step = {static_cast<int64_t>(1 + random() % 2),
              static_cast<int64_t>(2 + random() % 5000)};
    layout.steps[random() % maxDimensions].size +=
        static_cast<int64_t>(1024 + random() % 64);
    layout.iterateOutermost();
    for (const Layout::Step &step : layout.steps)
      layout.length *= step.size;

    std::optional<std::vector<Layout>> pieces = splitTransfer(layout, shim);
    ASSERT_TRUE(pieces) << "round " << round;
    std::vector<int64_t> wanted;
    std::vector<int64_t> moved;
    appendElements(layout, wanted);
    for (const Layout &piece : *pieces) {
      EXPECT_TRUE(findObstacles(piece, shim).empty()) << "round " << round;
      appendElements(piece, moved);
    }
    EXPECT_TRUE(moved == wanted) << "round " << round;
    cut += pieces->size() > 1;
  }
  EXPECT_GT(cut, 10U);
}

} // namespace
} // namespace tileproof
