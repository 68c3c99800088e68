// Known calls, stalls and gaps give known figures.

#include "Trace/Captures.h"
#include "Trace/SummaryReport.h"

namespace tileproof::trace {
namespace {

constexpr uint8_t begin = 1;
constexpr uint8_t end = 2;
constexpr uint8_t vector = 4;
constexpr uint8_t lockStall = 8;
constexpr uint8_t memoryStall = 16;
constexpr uint8_t port = 32;

class SummaryTest : public testing::Test {
protected:
  void call(uint64_t start, uint64_t cycles) {
    encoder.record(start, begin);
    encoder.record(start + 1, vector, cycles / 2);
    encoder.record(start + cycles, end);
  }

  const Summary &finish() {
    capture = opened(encoder.finish(), {{setup}});
    summary = summarize(*capture);
    return summary;
  }

  Encoder encoder{core02, 0};
  UnitSetup setup = {core02.unit,
                     1,
                     false,
                     {{{"INSTR_EVENT_0"},
                       {"INSTR_EVENT_1"},
                       {"INSTR_VECTOR"},
                       {"LOCK_STALL"},
                       {"MEMORY_STALL"},
                       {"PORT_RUNNING_0", "S2MM 0, @in"}}},
                     {"scale"}};
  std::optional<Capture> capture;
  Summary summary;
};

TEST_F(SummaryTest, CallsStallsAndAGap) {
  encoder.record(1, lockStall | port, 99);
  call(100, 100);
  call(201, 300);
  // This call's end and the next one's beginning are lost.
  encoder.record(502, begin);
  encoder.overrun(602, 602);
  encoder.record(603, memoryStall, 20);
  encoder.record(700, end);
  call(701, 200);
  encoder.stop(1100);
  EXPECT_EQ(
      printed(printSummaryText, finish()),
      R"(core (0, 2), calling scale: 1100 cycles, 100 of them lost in 1 gap
  3 kernel calls: minimum 100, median 200, maximum 300 cycles; 1 more left out for touching a gap
                                     share      cycles       spans
  active                             88.1%         881
  in vector instructions             30.0%         300
  stalled on locks                    9.9%          99
  stalled on memory                   2.0%          20
  INSTR_EVENT_0                       0.4%           4           4
  INSTR_EVENT_1                       0.4%           4           4
  INSTR_VECTOR                       30.0%         300           3
  LOCK_STALL                          9.9%          99           1
  MEMORY_STALL                        2.0%          20           1
  PORT_RUNNING_0 (S2MM 0, @in)        9.9%          99           1

Computation limits the design: core (0, 2), which calls scale, is busy for 97.2% of the time from its first call to its last, and in vector instructions for 42.7%.
)");
  EXPECT_EQ(summary.warnings,
            Strings{"core (0, 2) overran 1 time and lost 100 cycles; tracing "
                    "fewer or rarer events avoids that"});
}

TEST_F(SummaryTest, ACoreThatWaitsForASaturatedStream) {
  call(1, 49);
  encoder.record(51, lockStall | port, 900);
  call(951, 49);
  EXPECT_EQ(explainBottleneck(finish()),
            "Waiting for data or for room limits the design: the busiest "
            "traced core, (0, 2), waits on locks for 90.0% of the time from "
            "its first call to its last, while PORT_RUNNING_0 (S2MM 0, @in) of "
            "core (0, 2) moves a word in 90.0% of the cycles.");
}

TEST_F(SummaryTest, WithoutStallsTheMarkersStillTell) {
  setup.slots[3] = setup.slots[4] = {};
  call(1, 50);
  call(950, 50);
  EXPECT_EQ(
      explainBottleneck(finish()),
      "Something other than computation limits the design: the busiest traced "
      "core, (0, 2), is busy for only 10.0% of the time from its first call to "
      "its last. Trace LOCK_STALL, STREAM_STALL and MEMORY_STALL to see what.");
  EXPECT_FALSE(summary.units[0].usage.cyclesOf(Activity::Active));
}

TEST_F(SummaryTest, NothingIsGuessedFromNumberedSlots) {
  setup.slots = {};
  call(1, 50);
  EXPECT_EQ(explainBottleneck(finish()),
            "What limits the design cannot be told without the events' names; "
            "give the design with --design.");
  EXPECT_FALSE(summary.units[0].calls);
}

TEST_F(SummaryTest, MarkersThatDoNotPairUp) {
  encoder.record(1, end);
  encoder.record(2, begin, 3);
  // Each of these ends one call and begins the next.
  for (uint64_t cycle = 14; cycle <= 44; cycle += 10)
    encoder.record(cycle, begin | end);
  const CallSummary &calls = *finish().units[0].calls;
  EXPECT_EQ(calls.count, 4U);
  EXPECT_EQ(calls.minimum, 10U);
  EXPECT_EQ(calls.maximum, 10U);
  EXPECT_EQ(calls.during.cycles, 41U);
  EXPECT_EQ(calls.broken.loneMarkers, 3U);
  // The capture ends in the last call.
  EXPECT_EQ(calls.broken.atGaps, 1U);
}

TEST_F(SummaryTest, NamesStayText) {
  setup.kernels = {"a\"\n\xff"};
  call(1, 50);
  std::string escaped = "a\\\"\\n\xEF\xBF\xBD\"";
  EXPECT_NE(printed(exportChromeJson, finish()).find(escaped),
            std::string::npos);
  EXPECT_NE(printed(printSummaryJson, summary).find(escaped),
            std::string::npos);
}

} // namespace
} // namespace tileproof::trace
