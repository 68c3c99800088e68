// The event and port tables, at the places where generations differ.

#include "Target/Events.h"
#include "Target/SwitchPorts.h"

#include <gtest/gtest.h>

namespace tileproof {
namespace {

TEST(Events, NamesAndNumbers) {
  EXPECT_EQ(findEvent(aie2, EventModule::Core, "PORT_RUNNING_1"), 79U);
  EXPECT_EQ(findEvent(aie2, EventModule::MemTile, "USER_EVENT_0"), 159U);
  EXPECT_EQ(eventNames(aie2, EventModule::Core)[70], "DECOMPRESSION_UNDERFLOW");
  EXPECT_EQ(eventNames(aie2p, EventModule::Core)[70], "SPARSITY_OVERFLOW");
  EXPECT_EQ(eventNames(aie2p, EventModule::Core)[26], "LOCK_STALL");
  EXPECT_EQ(eventNames(aie1, EventModule::Core)[70], "");
  EXPECT_FALSE(findEvent(aie1, EventModule::Core, ""));
  EXPECT_FALSE(findEvent(aie2, EventModule::Mem, "LOCK_STALL"));
  EXPECT_TRUE(eventNames(aie1, EventModule::MemTile).empty());
}

TEST(Events, Broadcasts) {
  EXPECT_EQ(broadcastEvent(aie1, EventModule::Shim, 0), 107U);
  EXPECT_EQ(broadcastEvent(aie2, EventModule::Shim, 0), 110U);
  EXPECT_EQ(broadcastEvent(aie2p, EventModule::MemTile, 15), 157U);
  EXPECT_FALSE(broadcastEvent(aie2, EventModule::Core, 16));
}

TEST(SwitchPorts, IndicesBothWays) {
  SwitchPort north = {Bundle::North, 1, false};
  EXPECT_EQ(portIndex(aie1, TileKind::Core, north), 18U);
  EXPECT_EQ(portIndex(aie2p, TileKind::Core, north), 16U);
  EXPECT_EQ(portAt(aie2, TileKind::Memory, 14, false), north);
  EXPECT_FALSE(portIndex(aie2, TileKind::Memory, {Bundle::West, 0, true}));
  EXPECT_FALSE(portAt(aie2, TileKind::Shim, 23, false));
  EXPECT_EQ(dmaChannelAt(TileKind::Shim, {Bundle::South, 7, false}), 1U);
  EXPECT_FALSE(dmaChannelAt(TileKind::Core, {Bundle::South, 3, true}));
}

} // namespace
} // namespace tileproof
