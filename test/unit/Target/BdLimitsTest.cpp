#include "Target/BdLimits.h"

#include "Target/Registers.h"

#include <gtest/gtest.h>

namespace tileproof {
namespace {

TEST(BdLimits, AreTheWidthsOfTheRegistersFields) {
  for (TileKind tile : {TileKind::Core, TileKind::Memory, TileKind::Shim}) {
    const TileLimits &limits = aie2.limits(tile);
    const RegisterBlock &bd =
        *RegisterMap(aie2, tile).find(Register::BufferDescriptor);
    auto values = [&](Field field) {
      return bd.find(field) ? int64_t{1} << bd.find(field)->width : 1;
    };
    EXPECT_EQ(largestIn(limits, BdField::Length), values(Field::Length) - 1);
    EXPECT_EQ(largestIn(limits, BdField::IterationSize),
              values(Field::IterationWrap));
    for (unsigned d = 0; d + 1 < limits.dimensions; ++d) {
      EXPECT_EQ(largestIn(limits, BdField::Size, d),
                values(Field::Wrap0 + d) - 1);
      EXPECT_EQ(largestIn(limits, BdField::Stride, d),
                values(Field::Stride0 + d));
      EXPECT_EQ(largestIn(limits, BdField::Padding, d),
                values(Field::PadBefore0 + d) - 1);
    }
  }
}

TEST(BdLimits, TheInnermostSizeCountsWords) {
  const TileLimits &core = aie2.limits(TileKind::Core);
  Layout layout = {2, 0, 1020, {{2, 600}, {510, 1}}};
  EXPECT_TRUE(findMisfits(layout, core).empty());

  layout.steps.back().size = 512;
  auto misfits = findMisfits(layout, core);
  ASSERT_EQ(misfits.size(), 1U);
  EXPECT_EQ(misfits[0].describe(layout, TileKind::Core),
            "the innermost size is 256 words, but a core tile's BD holds at "
            "most 255");
}

TEST(BdLimits, EveryBrokenFieldIsGiven) {
  Layout layout = {1, 3, 64, {{4, 0}, {16, 2}}};
  auto misfits = findMisfits(layout, aie2.limits(TileKind::Shim));
  ASSERT_EQ(misfits.size(), 3U);
  EXPECT_EQ(misfits[0].field, BdField::Offset);
  EXPECT_EQ(misfits[0].kind, Misfit::PartOfWord);
  EXPECT_EQ(misfits[1].dimension, 1U);
  EXPECT_EQ(misfits[1].kind, Misfit::TooSmall);
  EXPECT_EQ(misfits[2].kind, Misfit::SkipsElements);
}

TEST(BdLimits, HugeNumbersDoNotWrap) {
  Layout layout = {8, 0, INT64_MAX};
  auto misfits = findMisfits(layout, aie2.limits(TileKind::Shim));
  ASSERT_EQ(misfits.size(), 1U);
  EXPECT_EQ(misfits[0].kind, Misfit::TooLarge);
}

} // namespace
} // namespace tileproof
