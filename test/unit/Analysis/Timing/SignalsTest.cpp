#include "Analysis/Timing/Signals.h"

#include <gtest/gtest.h>

namespace tileproof {
namespace {

using trace::UnitId;
using trace::UnitKind;

constexpr UnitId core = {{1, 3}, UnitKind::Core};
constexpr UnitId shim = {{0, 0}, UnitKind::Shim};

/// A core that waits for a lock from 10 to 30 and from 50 to 55.
class SignalsTest : public testing::Test {
protected:
  SignalsTest() {
    using enum Profile::State;
    profile.device = findTargetModel("npu1");
    profile.lanes.push_back({"core",
                             Port{core.tile, Port::Core},
                             {{0, 10, Computing},
                              {10, 30, AwaitingLock},
                              {30, 50, Computing},
                              {50, 55, AwaitingLock}}});
  }

  static uint32_t event(UnitId unit, const char *name) {
    return findEvent(aie2, unit.kind, name).value();
  }
  void set(UnitId unit, UnitField kind, unsigned index, uint32_t value,
           double time = 0) {
    FieldPlace field = *findField(aie2, unit.kind, kind, index);
    profile.writes.push_back(
        {time, {unit.tile, field.address}, value << field.shift, field.mask()});
  }
  Signal signal(const char *name) {
    return Signals(profile, 100).of(core, event(core, name));
  }

  Profile profile;
};

TEST_F(SignalsTest, ComboAndEdgesFollowTheirInputs) {
  set(core, UnitField::ComboInput, 0, event(core, "ACTIVE"));
  set(core, UnitField::ComboInput, 1, event(core, "LOCK_STALL"));
  set(core, UnitField::ComboLogic, 0, 1);
  EXPECT_EQ(signal("COMBO_EVENT_0"), (Signal{{0, 10}, {30, 50}}));
  set(core, UnitField::EdgeEvent, 1, event(core, "LOCK_STALL"));
  set(core, UnitField::EdgeFalling, 1, 1);
  EXPECT_EQ(signal("EDGE_DETECTION_EVENT_1"), (Signal{{30, 31}, {55, 56}}));
}

TEST_F(SignalsTest, ABroadcastTakesTimeAndResetsTheTimer) {
  set(shim, UnitField::BroadcastEvent, 15, event(shim, "USER_EVENT_1"));
  set(shim, UnitField::GeneratedEvent, 0, event(shim, "USER_EVENT_1"), 20);
  set(core, UnitField::TimerResetEvent, 0, event(core, "BROADCAST_15"));
  // One column and three rows away.
  EXPECT_EQ(signal("BROADCAST_15"), (Signal{{30, 31}}));
  EXPECT_EQ(Signals(profile, 100).timerAt(core, 25), 25U);
  EXPECT_EQ(Signals(profile, 100).timerAt(core, 41), 10U);
}

TEST_F(SignalsTest, CountersCountFromStartToStop) {
  set(core, UnitField::CounterStart, 0, event(core, "LOCK_STALL"));
  set(core, UnitField::CounterStop, 0, event(core, "LOCK_STALL"));
  EXPECT_EQ(Signals(profile, 100).counter(core, 0), 25U);

  set(core, UnitField::CounterStart, 2, event(core, "TRUE"));
  set(core, UnitField::CounterThreshold, 2, 40);
  set(core, UnitField::CounterReset, 2, event(core, "PERF_CNT_2"));
  EXPECT_EQ(signal("PERF_CNT_2"), (Signal{{40, 41}, {80, 81}}));
}

TEST_F(SignalsTest, ACounterThatStartsOverIsRightAfterAnyTime) {
  set(core, UnitField::CounterStart, 2, event(core, "TRUE"));
  set(core, UnitField::CounterThreshold, 2, 7);
  set(core, UnitField::CounterReset, 2, event(core, "PERF_CNT_2"));
  for (uint64_t periods : {size_t{0}, size_t{1}, size_t{3}, 1000 * mostPulses})
    for (uint64_t rest = 0; rest < 7; ++rest)
      EXPECT_EQ(Signals(profile, periods * 7 + rest).counter(core, 2), rest);
}

TEST_F(SignalsTest, SaysWhichEventsLackTheirLaterPulses) {
  set(core, UnitField::CounterStart, 2, event(core, "TRUE"));
  set(core, UnitField::CounterThreshold, 2, 2);
  set(core, UnitField::CounterReset, 2, event(core, "PERF_CNT_2"));
  Signals signals(profile, 4 * mostPulses);
  EXPECT_EQ(signals.of(core, event(core, "PERF_CNT_2")).size(), mostPulses);
  EXPECT_EQ(signals.cutShort, std::set<std::string>{"PERF_CNT_2"});
}

TEST_F(SignalsTest, SaysWhatItCannotKnow) {
  Signals signals(profile, 100);
  EXPECT_TRUE(signals.of(core, event(core, "INSTR_VECTOR")).empty());
  EXPECT_EQ(signals.unmodelled, std::set<std::string>{"INSTR_VECTOR"});
}

} // namespace
} // namespace tileproof
