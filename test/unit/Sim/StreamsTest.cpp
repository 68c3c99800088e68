// Words on circuits, and in packets.

#include "HandBuilt.h"

#include <gtest/gtest.h>

namespace tileproof::test {
namespace {

BufferDescriptor asPacket(BufferDescriptor bd, PacketHeader header) {
  bd.packet = header;
  return bd;
}

TEST(Streams, KeepTheOrderOfWordsButNotTheirTransfers) {
  HandBuilt design;
  design.route(mm2s(shim), s2mm(lower));
  fill(design.memory.ofArgument(0), {1, 2, 3, 4, 5, 6});
  design.task(mm2s(shim), 0, hostBd(0, 3, 3));
  design.task(mm2s(shim), 1, hostBd(0, 0, 3));
  design.task(s2mm(lower), 0, tileBd(0, 2));
  design.task(s2mm(lower), 1, tileBd(3, 4));
  EXPECT_EQ(design.dispatch(), Outcome::Finished);
  EXPECT_EQ(firstOf(design.memory.ofTile(lower), 8),
            (Words{4, 5, 0, 6, 1, 2, 3, 0}));
}

TEST(Streams, LetASenderRunAheadByTheAssumedBuffering) {
  for (auto [buffering, words] :
       {std::pair{StreamBuffering::Least, 3U}, {StreamBuffering::Most, 7U}}) {
    HandBuilt design;
    design.route(mm2s(shim), s2mm(lower)).buffering = {3, 7};
    design.task(mm2s(shim), 0, hostBd(0, 0, 8));
    design.host(Await{mm2s(shim)});
    design.load({.buffering = buffering});
    EXPECT_EQ(design.dispatch(), Outcome::Hung);
    EXPECT_EQ(design.channel(mm2s(shim)).moved(), words);
  }
}

TEST(Streams, BroadcastAtThePaceOfTheSlowestReceiver) {
  HandBuilt design;
  design.route(mm2s(shim), s2mm(lower)).sinks.push_back({s2mm(upper)});
  design.task(mm2s(shim), 0, hostBd(0, 0, 16));
  design.task(s2mm(lower), 0, tileBd(0, 16));
  design.task(s2mm(upper), 0, tileBd(0, 2));
  design.host(Await{s2mm(lower)});
  EXPECT_EQ(design.dispatch(), Outcome::Hung);
  // The slow one has taken two, and four wait for it.
  EXPECT_EQ(design.channel(s2mm(lower)).moved(), 6U);
}

TEST(Streams, TakeNothingFromASenderWithNoRoute) {
  HandBuilt design;
  design.task(mm2s(shim), 0, hostBd(0, 0, 1));
  design.host(Await{mm2s(shim)});
  EXPECT_EQ(design.dispatch(), Outcome::Hung);
  EXPECT_EQ(design.channel(mm2s(shim)).moved(), 0U);
}

TEST(Packets, GoWhereTheirIdLeadsAndLoseTheirHeaders) {
  HandBuilt design;
  design.route(mm2s(shim), s2mm(lower)).packetId = 1;
  design.route(mm2s(shim), s2mm(upper)).packetId = 2;
  fill(design.memory.ofArgument(0), {11, 12, 13, 14});
  design.task(mm2s(shim), 0, asPacket(hostBd(0, 0, 2), {2}));
  design.task(mm2s(shim), 1, asPacket(hostBd(0, 2, 2), {1}));
  design.task(s2mm(lower), 0, tileBd(0, 2));
  design.task(s2mm(upper), 0, tileBd(0, 2));
  design.dispatch();
  EXPECT_EQ(firstOf(design.memory.ofTile(lower), 2), (Words{13, 14}));
  EXPECT_EQ(firstOf(design.memory.ofTile(upper), 2), (Words{11, 12}));
}

TEST(Packets, HaveHeadersWithTheirSourceAndOddParity) {
  HandBuilt design;
  Coord source = {1, 2};
  Route &route = design.route(mm2s(source), s2mm(shim));
  route.packetId = 1;
  route.sinks[0].keepsHeader = true;
  fill(design.memory.ofTile(source), {77});
  design.task(mm2s(source), 0, asPacket(tileBd(0, 1), {.id = 1, .type = 3}));
  design.task(mm2s(source), 1, asPacket(tileBd(0, 1), {.id = 1, .type = 4}));
  design.task(s2mm(shim), 0, hostBd(0, 0, 4));
  design.dispatch();
  EXPECT_EQ(firstOf(design.memory.ofArgument(0), 4),
            (Words{0x00223001, 77, 0x80224001, 77}));
}

TEST(Packets, HoldTheirArbiterUntilTheirLastWord) {
  for (bool ends : {true, false}) {
    HandBuilt design;
    design.configuration.wiring.arbiters.resize(1);
    for (auto [tile, id] : {std::pair{lower, 0U}, {upper, 1U}}) {
      Route &route = design.route(mm2s(tile), s2mm(shim, id));
      route.packetId = id;
      route.arbiters = {0};
    }
    BufferDescriptor first = asPacket(tileBd(0, 2), {0});
    first.suppressLast = !ends;
    design.task(mm2s(lower), 0, first);
    design.task(mm2s(upper), 0, asPacket(tileBd(0, 2), {1}));
    design.host(Await{mm2s(upper)});
    EXPECT_EQ(design.dispatch(), ends ? Outcome::Finished : Outcome::Hung);
    EXPECT_EQ(design.array().fabric.streams.holderOf(0),
              ends ? nullptr : design.channel(mm2s(lower)).source);
  }
}

TEST(Packets, ChooseTheBdOfAnOutOfOrderReceiver) {
  HandBuilt design;
  design.route(mm2s(shim), s2mm(lower)).packetId = 0;
  fill(design.memory.ofArgument(0), {1, 2, 3, 4});
  design.host(ReceiveOutOfOrder{s2mm(lower)});
  design.host(WriteDescriptor{lower, 5, tileBd(2, 2)});
  design.task(s2mm(lower), 4, tileBd(0, 2), /*runs=*/2);
  design.task(mm2s(shim), 0, asPacket(hostBd(0, 0, 2), {.descriptor = 5}));
  design.task(mm2s(shim), 1, asPacket(hostBd(0, 2, 2), {.descriptor = 4}));
  design.host(Await{s2mm(lower)});
  EXPECT_EQ(design.dispatch(), Outcome::Finished);
  EXPECT_EQ(firstOf(design.memory.ofTile(lower), 4), (Words{3, 4, 1, 2}));
}

} // namespace
} // namespace tileproof::test
