#include "Elaborate/Trace/HostSetup.h"

#include "Support/Wording.h"

#include "mlir/Parser/Parser.h"

#include <gtest/gtest.h>

using namespace mlir;

namespace tileproof::trace {
namespace {

constexpr std::string_view traces = R"(
aie.device(npu2) {
  %shim = aie.tile(1, 0)
  %tile = aie.tile(1, 2)
  aie.trace @memory(%tile) {
    aie.trace.packet id=7 type=mem
    aie.trace.start broadcast=13
    aie.trace.stop broadcast=12
  }
  aie.trace @edge(%shim) {
    aie.trace.packet id=9 type=shimtile
    aie.trace.start broadcast=13
    aie.trace.stop broadcast=12
  }
)";

class HostSetupTest : public testing::Test {
protected:
  std::optional<HostSetup> describe(std::string_view arguments,
                                    std::string_view config) {
    context.loadDialect<aie::AieDialect>();
    module = parseSourceString<ModuleOp>(
        cat(traces, "aie.runtime_sequence(", arguments, ") {\n", config,
            "\naie.trace.start_config @memory\n}}"),
        &context);
    DenseMap<Value, Coord> tiles;
    aie::RuntimeSequenceOp sequence;
    module->walk(
        [&](aie::TileOp op) { tiles[op] = {op.getCol(), op.getRow()}; });
    module->walk([&](aie::RuntimeSequenceOp op) { sequence = op; });
    return describeHostSetup(sequence, lowerTraces(sequence, tiles, report),
                             report);
  }

  /// The argument, offset and size of the buffer.
  std::string place(std::string_view config) {
    HostSetup setup =
        describe("%a : memref<8xi32>, %b : memref<2x8xi16>", config).value();
    return cat(setup.argument, " ", setup.offset, " ", setup.size);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
  FindingList report;
};

using Writes = std::vector<RegisterWrite>;

TEST_F(HostSetupTest, TheShimFiresTheBroadcasts) {
  HostSetup setup = describe("", "aie.trace.host_config {buffer_size = 64 : "
                                 "i32, egress_shim_col = 1 : i32}")
                        .value();
  Coord shim = {1, 0};
  EXPECT_EQ(setup.shim, shim);
  EXPECT_TRUE(isa<aie::TraceStartConfigOp>(setup.after));
  ASSERT_EQ(setup.routes.size(), 2U);
  EXPECT_EQ(setup.routes[0].port, 1U);
  EXPECT_EQ(setup.routes[0].packetId, 7U);
  EXPECT_EQ(setup.routes[1].port, 0U);
  // BROADCAST_13 is event 120 of a memory module. The shim's user events are
  // 126 and 127.
  EXPECT_EQ(setup.timerWrites, (Writes{{{1, 2}, 0x14000, 120 << 8}}));
  EXPECT_EQ(setup.startWrites, (Writes{{shim, 0x34000, 127 << 8},
                                       {shim, 0x34044, 127},
                                       {shim, 0x34008, 127}}));
  EXPECT_EQ(setup.stopWrites,
            (Writes{{shim, 0x34040, 126}, {shim, 0x34008, 126}}));
}

TEST_F(HostSetupTest, EachSpellingPlacesTheBuffer) {
  EXPECT_EQ(place("aie.trace.host_config buffer_size = 66"), "4 0 64");
  EXPECT_EQ(place("aie.trace.host_config buffer_size = 64 arg_idx = 3"),
            "3 0 64");
  EXPECT_EQ(place("aie.trace.host_config buffer_size = 64 arg_idx = -1"),
            "1 32 64");
  EXPECT_EQ(place("aie.trace.host_config {buffer_size = 64 : i32}"), "2 0 64");
  EXPECT_EQ(place("aie.trace.host_config {buffer_size = 64 : i32, "
                  "reuse_output_buffer = true}"),
            "1 32 64");
}

TEST_F(HostSetupTest, WithoutAPlaceThereIsNoSetup) {
  EXPECT_FALSE(describe("", ""));
  EXPECT_EQ(report.verdict(), Verdict::Ok);
  EXPECT_FALSE(describe("%a : memref<?xi32>",
                        "aie.trace.host_config buffer_size = 64 arg_idx = -1"));
  ASSERT_EQ(report.findings().size(), 1U);
  EXPECT_EQ(report.findings()[0].rule, Rule::TraceIncomplete);
}

} // namespace
} // namespace tileproof::trace
