// What frames mean: by hand from their bits, and at random through the encoder.

#include "Trace/Captures.h"
#include "Trace/Spans.h"

#include <map>
#include <random>

namespace tileproof::trace {
namespace {

std::string rowsOf(const Words &frames, uint32_t startTimer = 0) {
  return spanRows(
      opened(packet(core02, joined({{0xf0000000, startTimer}, frames}))));
}

TEST(Frames, HeadersHaveOddParity) {
  Header header = {{{5, 9}, UnitKind::MemTile}, 17};
  EXPECT_EQ(header.encode(), 0x80a93011U);
  EXPECT_EQ(Header::decode(0x80a93011)->unit, header.unit);
  EXPECT_FALSE(Header::decode(0x00a93011));
  EXPECT_FALSE(Header::decode(0x00a93031));
}

TEST(Frames, EachEventFormatIdlesAndThenAsserts) {
  // Slot 3 after 2, slot 1 after 300; slot 7 after 70000.
  // Slots 0 and 2 after 5; 4 and 5 after 1000; 0 and 7 after 131072.
  EXPECT_EQ(
      rowsOf({0x32852cfe, 0xbd1170fe, 0xc055fefe, 0xd0c3e8fe, 0xd6060000}),
      "0,2,core,3,3,4\n"
      "0,2,core,1,304,305\n"
      "0,2,core,7,70305,70306\n"
      "0,2,core,0,70311,70312\n"
      "0,2,core,2,70311,70312\n"
      "0,2,core,4,71312,71313\n"
      "0,2,core,5,71312,71313\n"
      "0,2,core,0,202385,202386\n"
      "0,2,core,7,202385,202386\n");
}

TEST(Frames, RepeatsChainAndKeepTheDelta) {
  EXPECT_EQ(rowsOf({0x10e3fefe, 0xd900fefe}), "0,2,core,1,1,261\n");
  EXPECT_EQ(rowsOf({0xc031e1fe}),
            "0,2,core,0,2,3\n0,2,core,1,2,3\n0,2,core,0,4,5\n0,2,core,1,4,5\n");
}

TEST(Frames, ASyncIsIdleTime) {
  EXPECT_EQ(rowsOf({0x10ff10fe}), "0,2,core,1,1,2\n0,2,core,1,262146,262147\n");
  EXPECT_EQ(rowsOf({0xffe210fe}), "0,2,core,1,786433,786434\n");
}

TEST(Frames, ARestartFindsItsPlaceByTheTimer) {
  Words frames = {0x10e4fefe, 0xf4000000, 1100, 0x10fefefe};
  EXPECT_EQ(rowsOf(frames, 1000), "0,2,core,1,1,6\n0,2,core,1,101,102\n");
  // A timer that has gone back was reset by the start event.
  EXPECT_EQ(rowsOf(frames, 5000), "0,2,core,1,1,6\n0,2,core,1,1102,1103\n");
  // Only the design can tell a reset that left no such sign.
  Words words = packet(core02, joined({{0xf0000000, 1000}, frames}));
  EXPECT_EQ(spanRows(opened(words, {{{core02.unit, 1, true}}})),
            "0,2,core,1,1,6\n0,2,core,1,1102,1103\n");
  // No span crosses a restart, even where no cycle was lost.
  EXPECT_EQ(rowsOf(frames, 1095), "0,2,core,1,1,6\n0,2,core,1,6,7\n");
}

TEST(Frames, DamageEndsTheUnitAndSaysWhere) {
  Words invalid = packet(core02, {0xf0000000, 0, 0x11f812fe, 0x13fefefe});
  EXPECT_EQ(spanRows(opened(invalid)), "0,2,core,1,2,3\n");
  EXPECT_EQ(
      warningsOf(invalid),
      Strings{"core (0, 2) is damaged: what is at byte 12 is no frame of the "
              "unit's mode; nothing of the unit from there on is decoded"});
  Words early =
      packet(core02, {0xf0000000, 900, 0x1ffefefe, 0xf4000000, 3, 0x13fefefe});
  EXPECT_EQ(spanRows(opened(early)), "0,2,core,1,16,17\n");
  EXPECT_EQ(
      warningsOf(early),
      Strings{"core (0, 2) is damaged: what is at byte 16 restarts at a time "
              "that has passed; nothing of the unit from there on is decoded"});
}

TEST(Frames, EachUnitHasItsOwnMode) {
  Capture capture = opened(joined({
      packet({{{1, 3}}, 1},
             {0xf1000000, 7, 0xc4140130, 0xe1fefefe, 0xc6003fff}),
      packet({{{1, 1}, UnitKind::MemTile}, 2}, {0xf0000000, 7, 0x21fefefe}),
      packet({{{1, 2}}, 3}, {0xf2000100, 0x10812022, 0x14000001, 0x22228040,
                             0x22222222, 0x22222222, 0x22222222}),
  }));
  EXPECT_EQ(spanRows(capture), "1,1,memtile,2,2,3\n");
  EXPECT_EQ(printed(exportPcCsv, capture), "col,row,unit,slot,pc\n"
                                           "1,3,core,0,304\n1,3,core,2,304\n"
                                           "1,3,core,0,304\n1,3,core,2,304\n"
                                           "1,3,core,7,16383\n");
  EXPECT_EQ(printed(exportExecutionCsv, capture), "col,row,unit,frame,value\n"
                                                  "1,2,core,start,256\n"
                                                  "1,2,core,taken,\n"
                                                  "1,2,core,not-taken,\n"
                                                  "1,2,core,pc,288\n"
                                                  "1,2,core,taken,\n"
                                                  "1,2,core,not-decoded,\n"
                                                  "1,2,core,pc,64\n");
  EXPECT_EQ(
      summarize(capture).warnings.at(0),
      "core (1, 2) has 1 word with execution frames that are not decoded, as "
      "their meaning is not public; only starts, branches and jumps are");
}

/// Spans on every slot, with lengths and pauses of every magnitude, and an
/// overrun after each round but the last.
struct RandomTrace {
  RandomTrace(Header header, std::mt19937 &random) {
    bool reset = random() % 2;
    uint64_t startTimer = uint64_t{1} << 40;
    Encoder encoder(header, startTimer);
    for (unsigned rounds = 1 + random() % 3; rounds > 0; --rounds) {
      addRound(encoder, random);
      if (rounds == 1)
        break;
      gaps.push_back({now + 1, now + 1 + random() % 5000});
      now = gaps.back().end - 1;
      encoder.overrun(now, reset ? now - 1 : startTimer + now);
    }
    now += random() % 600000;
    encoder.stop(now);
    words = encoder.finish();
    std::ranges::sort(spans, {}, [](const Span &span) {
      return std::pair(span.time.start, span.slot);
    });
  }

  void addRound(Encoder &encoder, std::mt19937 &random) {
    auto length = [&] { return 1 + random() % (1U << random() % 21); };
    // The slots that change at each cycle.
    std::map<uint64_t, uint8_t> edges;
    for (unsigned slot = 0; slot < slotCount; ++slot) {
      uint64_t start = now + length();
      uint64_t cycles = 1;
      uint64_t pause = length();
      for (unsigned count = 1 + random() % 30; count > 0;
           --count, start += cycles + pause) {
        if (random() % 3 == 0) {
          cycles = length();
          pause = length();
        }
        spans.push_back({{start, start + cycles}, slot});
        edges[start] |= 1U << slot;
        edges[start + cycles] |= 1U << slot;
      }
    }
    uint8_t mask = 0;
    uint64_t since = 0;
    for (auto [cycle, changed] : edges) {
      if (mask != 0)
        encoder.record(since, mask, cycle - since);
      mask ^= changed;
      since = cycle;
    }
    now = since - 1;
  }

  uint64_t now = 0;
  std::vector<Span> spans;
  std::vector<Interval> gaps;
  Words words;
};

TEST(Frames, RandomSpansSurviveTheRoundTrip) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::array<RandomTrace, 2> traces = {
        RandomTrace(core02, random),
        RandomTrace({{{3, 0}, UnitKind::Shim}, 2}, random)};
    Words words;
    std::array<llvm::ArrayRef<uint32_t>, 2> left = {traces[0].words,
                                                    traces[1].words};
    while (!left[0].empty() || !left[1].empty()) {
      llvm::ArrayRef<uint32_t> &from = left[random() % 2];
      llvm::append_range(words, from.take_front(packetWords));
      from = from.drop_front(from.empty() ? 0 : packetWords);
    }

    Capture capture = opened(words);
    Summary summary = summarize(capture);
    ASSERT_EQ(summary.units.size(), traces.size());
    for (auto [trace, unit] : llvm::zip(traces, summary.units)) {
      std::vector<Span> spans;
      forEachSpanInOrder(*unit.unit,
                         [&](const Span &span) { spans.push_back(span); });
      ASSERT_EQ(spans, trace.spans);
      EXPECT_EQ(unit.outcome.gaps, trace.gaps);
      EXPECT_EQ(unit.outcome.cycles, trace.now);
      EXPECT_TRUE(unit.outcome.stopped);

      Usage expected;
      for (const Span &span : spans) {
        expected.slotCycles[span.slot] += span.time.cycles();
        ++expected.slotCounts[span.slot];
      }
      EXPECT_EQ(unit.usage.slotCycles, expected.slotCycles);
      EXPECT_EQ(unit.usage.slotCounts, expected.slotCounts);
    }
  }
}

TEST(Frames, RandomBytesGiveOrderedSpansOrDamage) {
  unsigned damaged = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    Words words = {core02.encode(), 0xf0000000, 0};
    for (unsigned count = random() % 40; count > 0; --count)
      words.push_back(words.size() % packetWords == 0 ? core02.encode()
                                                      : random());
    Capture capture = opened(words);
    Outcome outcome = readOutcome(capture.units[0]);
    damaged += outcome.damagedWord.has_value();
    std::array<uint64_t, slotCount> ends = {};
    forEachSpanInOrder(capture.units[0], [&](const Span &span) {
      EXPECT_TRUE(ends[span.slot] <= span.time.start &&
                  span.time.start < span.time.end &&
                  span.time.end <= outcome.cycles + 1)
          << seed;
      ends[span.slot] = span.time.end;
    });
  }
  EXPECT_GT(damaged, 100U);
}

} // namespace
} // namespace tileproof::trace
