#include "Target/TargetModel.h"

#include <gtest/gtest.h>

namespace tileproof {
namespace {

TEST(TargetModel, AnNpuCoreSeesThreeNeighbours) {
  const TargetModel &npu = *findTargetModel("npu2");
  EXPECT_TRUE(npu.coreReaches({1, 3}, {1, 3}));
  EXPECT_TRUE(npu.coreReaches({1, 3}, {1, 2}));
  EXPECT_TRUE(npu.coreReaches({1, 3}, {1, 4}));
  EXPECT_TRUE(npu.coreReaches({1, 3}, {0, 3}));
  EXPECT_FALSE(npu.coreReaches({1, 3}, {2, 3}));
  EXPECT_FALSE(npu.coreReaches({1, 2}, {1, 1}));
}

TEST(TargetModel, TheFirstGenerationAlternatesItsRows) {
  const TargetModel &versal = *findTargetModel("xcvc1902");
  EXPECT_TRUE(versal.coreReaches({5, 3}, {4, 3}));
  EXPECT_FALSE(versal.coreReaches({5, 3}, {6, 3}));
  EXPECT_TRUE(versal.coreReaches({5, 4}, {6, 4}));
  EXPECT_FALSE(versal.coreReaches({5, 4}, {4, 4}));
}

TEST(TargetModel, AMemTileSeesItsRowAndSplitsItsDescriptors) {
  const TargetModel &npu = *findTargetModel("npu1");
  EXPECT_EQ(npu.dmaWindow({1, 1}, {0, 1}), 0U);
  EXPECT_EQ(npu.dmaWindow({1, 1}, {1, 1}), 1U);
  EXPECT_EQ(npu.dmaWindow({1, 1}, {2, 1}), 2U);
  EXPECT_EQ(npu.dmaWindow({1, 1}, {3, 1}), std::nullopt);
  EXPECT_TRUE(npu.channelMayUse({1, 1}, 2, 23));
  EXPECT_FALSE(npu.channelMayUse({1, 1}, 2, 24));
  EXPECT_TRUE(npu.channelMayUse({1, 1}, 3, 24));
}

} // namespace
} // namespace tileproof
