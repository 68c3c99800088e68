// Whom a hung host waits for, and the rule that this comes to.

#include "Analysis/Hangs/WaitGraph.h"
#include "Analysis/Hangs/Hang.h"
#include "HandBuilt.h"

#include <gtest/gtest.h>

namespace tileproof::test {
namespace {

/// The host waits for two objects, which a tile sends as lock `full` allows.
class WaitGraphs : public testing::Test {
protected:
  WaitGraphs() {
    design.route(mm2s(lower), s2mm(shim));
    design.ring(mm2s(lower), 0, tileBd(0, 4), 0, 1);
    design.task(s2mm(shim), 0, hostBd(0, 0, 8));
  }

  WaitGraph hang() {
    await = design.host(Await{s2mm(shim)});
    EXPECT_EQ(design.dispatch(), Outcome::Hung);
    Finding finding = explainHang(design.array(), design.sequence, 0);
    rule = finding.rule;
    return *finding.facts.waits;
  }
  static Port portOf(const std::optional<Culprit> &culprit) {
    return culprit.value_or(Culprit{}).who.port.value_or(Port{});
  }

  /// Those in the chain after the host.
  static std::vector<Port> chainOf(const WaitGraph &graph) {
    std::vector<Port> ports;
    for (uint32_t i = 1; i < graph.chainLength; ++i)
      ports.push_back(graph.nodes[i].port.value_or(Port{}));
    return ports;
  }

  HandBuilt design;
  const LockId full = design.lock(lower, 0);
  const LockId free = design.lock(lower, 1);
  const std::vector<Port> toCore = {
      s2mm(shim), mm2s(lower), {lower, Port::Core}};
  OpId await;
  Rule rule = {};
};

TEST_F(WaitGraphs, LeadFromTheHostToACoreThatHasFinished) {
  design.configuration.locks[full].name = "@full";
  design.core(lower, {release(full)});
  WaitGraph graph = hang();
  ASSERT_EQ(chainOf(graph), toCore);
  EXPECT_EQ(graph.nodes[0].at, await);
  EXPECT_FALSE(graph.nodes[0].port);
  EXPECT_EQ(graph.nodes[1].holds.size(), 1U);
  EXPECT_EQ(graph.nodes[2].lock.value_or(LockInfo{}).name, "@full");
  EXPECT_TRUE(graph.nodes[3].waitsFor.empty());
  EXPECT_TRUE(graph.nodes[3].needs.empty());
  EXPECT_EQ(rule, Rule::CoreFinished);
  EXPECT_EQ(portOf(graph.cause), toCore.back());
}

TEST_F(WaitGraphs, CloseACycle) {
  design.configuration.locks[free].initial = 1;
  design.loopingCore(lower, {acquire(free, 3), release(full)});
  WaitGraph graph = hang();
  ASSERT_EQ(chainOf(graph), toCore);
  EXPECT_EQ(graph.nodes[3].waitsFor, Words{2});
  EXPECT_EQ(graph.nodes[3].shortBy, 2);
  EXPECT_EQ(rule, Rule::WaitCycle);
  EXPECT_FALSE(graph.cause);
}

TEST_F(WaitGraphs, LeaveOutThoseWhoCouldNotEndTheWait) {
  design.loopingCore(lower, {acquire(free)});
  WaitGraph graph = hang();
  EXPECT_EQ(chainOf(graph), (std::vector{s2mm(shim), mm2s(lower)}));
  EXPECT_EQ(graph.nodes.size(), 3U);
  EXPECT_EQ(rule, Rule::LockStarved);
}

TEST_F(WaitGraphs, SuspectWhoeverElseTakesTheLock) {
  design.configuration.locks[full].initial = 1;
  Step theft = acquire(full);
  // A suspect is one that gets a note, which needs an op.
  theft.site.at = OpId::ofNumber(1000);
  design.core(upper, {theft});
  WaitGraph graph = hang();
  ASSERT_EQ(graph.suspects.size(), 1U);
  EXPECT_EQ(portOf(graph.suspects.front()), (Port{upper, Port::Core}));
  EXPECT_EQ(graph.suspects.front().holdsUp, 2U);
}

TEST_F(WaitGraphs, BranchWhereSeveralCouldEndIt) {
  design.core(lower, {acquire(design.lock(lower, 2)), release(full)});
  design.core(upper, {acquire(design.lock(lower, 3)), release(full)});
  WaitGraph graph = hang();
  ASSERT_EQ(graph.nodes.size(), 5U);
  EXPECT_EQ(graph.nodes[2].waitsFor, (Words{3, 4}));
  EXPECT_EQ(graph.chainLength, 4U);
}

TEST_F(WaitGraphs, LetDepthsMatterOnlyWhereRoomIsLacking) {
  design.configuration.pools.push_back(
      {.fifo = {"@out"}, .tile = lower, .buffers = {design.buffer(lower, 4)}});
  design.configuration.locks[full].pool = 0;
  design.configuration.locks[free] = {.pool = 0, .countsFree = true};
  WaitGraph starved = hang();
  EXPECT_EQ(starved.nodes.back().lack, WaitNode::Lack::Data);
  EXPECT_TRUE(starved.regardlessOfDepths);

  design.loopingCore(lower, {acquire(free), release(full)});
  design.load();
  WaitGraph cramped = hang();
  EXPECT_EQ(cramped.nodes.back().lack, WaitNode::Lack::Room);
  EXPECT_FALSE(cramped.regardlessOfDepths);
}

TEST_F(WaitGraphs, AreFoundThoughAnotherCoreNeverRests) {
  LockId own = design.lock(upper, 0, 1);
  design.loopingCore(upper, {acquire(own), release(own)});
  EXPECT_EQ(hang().nodes.size(), 3U);
}

} // namespace
} // namespace tileproof::test
