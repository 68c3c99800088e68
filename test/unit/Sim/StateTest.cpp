// A check stops dispatching once `Array::state` repeats. So the state must hold
// all that a later dispatch can depend on, and nothing that only counts work.

#include "HandBuilt.h"

#include <gtest/gtest.h>

#include <set>

namespace tileproof::test {
namespace {

using Change = std::function<void(Array &)>;

/// A core waits for a lock, and the shim is in the middle of a task.
std::vector<int64_t> stateAfter(const Change &change) {
  HandBuilt design;
  LockId lock = design.lock(lower, 0);
  design.core(lower, {acquire(lock), acquire(lock)});
  design.route(mm2s(shim), s2mm(lower));
  design.route(mm2s(upper), s2mm(shim)).packetId = 1;
  design.task(mm2s(shim), 0, hostBd(0, 0, 8));
  design.dispatch();
  change(design.array());
  return design.array().state();
}

LockId lockOf(const Array &array, uint32_t number) {
  return lockIdOf(array.fabric.device, lower, number);
}

Change ofBd(void (*change)(BufferDescriptor &)) {
  return [change](Array &array) { change(array.fabric.descriptor(shim, 0)); };
}

Change ofChannel(void (*change)(Channel &)) {
  return [change](Array &array) { change(array.channel(mm2s(shim))); };
}

Change ofSink(void (*change)(StreamSink &)) {
  return [change](Array &array) { change(*array.channel(s2mm(lower)).sink); };
}

Change byHost(const Action &action) {
  return [action](Array &array) {
    array.execute({op(1), action});
    array.settle();
  };
}

std::vector<std::pair<const char *, Change>> allChanges() {
  return {
      {"nothing", [](Array &) {}},

      {"a lock", [](Array &a) { a.fabric.locks.set(lockOf(a, 0), 5); }},
      {"a lock that the design does not declare",
       [](Array &a) { a.fabric.locks.set(lockOf(a, 1), 5); }},
      {"another such lock",
       [](Array &a) { a.fabric.locks.set(lockOf(a, 2), 5); }},
      {"a lock's overflow bit",
       [](Array &a) {
         a.fabric.locks.release(nullptr,
                                {lockOf(a, 0), LockAction::Release, 64}, op(1));
         a.fabric.locks.set(lockOf(a, 0), 0);
       }},
      {"a lock's underflow bit",
       [](Array &a) {
         a.fabric.locks.release(nullptr,
                                {lockOf(a, 0), LockAction::Release, -1}, op(1));
       }},

      {"a BD's valid bit", ofBd([](auto &bd) { bd.valid = false; })},
      {"a BD's address", ofBd([](auto &bd) { bd.address += wordBytes; })},
      {"a BD's length", ofBd([](auto &bd) { ++bd.length; })},
      {"a BD's wrap", ofBd([](auto &bd) { ++bd.pattern[1].wrap; })},
      {"a BD's stride", ofBd([](auto &bd) { ++bd.pattern[1].stride; })},
      {"a BD's padding before",
       ofBd([](auto &bd) { ++bd.pattern[0].padBefore; })},
      {"a BD's padding after",
       ofBd([](auto &bd) { ++bd.pattern[0].padAfter; })},
      {"a BD's iteration", ofBd([](auto &bd) { ++bd.iteration.current; })},
      {"its wrap", ofBd([](auto &bd) { ++bd.iteration.wrap; })},
      {"its stride", ofBd([](auto &bd) { ++bd.iteration.stride; })},
      {"a BD's acquire", ofBd([](auto &bd) { bd.acquire = LockUse{}; })},
      {"a BD's release", ofBd([](auto &bd) { bd.release = LockUse{}; })},
      {"its lock", ofBd([](auto &bd) { bd.release = LockUse{.lock = 1}; })},
      {"its value", ofBd([](auto &bd) { bd.release = LockUse{.value = 1}; })},
      {"a BD's successor", ofBd([](auto &bd) { bd.next = 0; })},
      {"a BD's packet", ofBd([](auto &bd) { bd.packet = PacketHeader{}; })},
      {"its id", ofBd([](auto &bd) { bd.packet = PacketHeader{1}; })},
      {"a BD's last word", ofBd([](auto &bd) { bd.suppressLast = true; })},

      {"a channel's TCTs", ofChannel([](auto &c) { ++c.tcts; })},
      {"its padding", ofChannel([](auto &c) { ++c.padWord; })},
      {"its overflow bit", ofChannel([](auto &c) { c.overflowed = true; })},
      {"its enable bit", ofChannel([](auto &c) { c.setEnabled(false); })},
      {"its reset", ofChannel([](auto &c) { c.reset(); })},
      {"a queued task", byHost(Push{mm2s(shim), 0})},
      {"its BD", byHost(Push{mm2s(shim), 1})},
      {"its runs", byHost(Push{mm2s(shim), 0, 2})},
      {"its TCT", byHost(Push{mm2s(shim), 0, 1, true})},

      {"the words in a stream", ofSink([](auto &sink) { --sink.buffered; })},
      {"a receiver's order",
       ofSink([](auto &sink) { sink.outOfOrder = true; })},
      {"the BDs that packets name",
       ofSink([](auto &sink) { sink.named = {1}; })},
      {"a packet under way",
       [](Array &a) {
         a.fabric.streams.beginPacket(*a.channel(mm2s(upper)).source, {1});
       }},
      {"a transfer's progress",
       [](Array &a) {
         --a.channel(s2mm(lower)).sink->buffered;
         a.fabric.scheduler.wake(a.channel(mm2s(shim)));
         a.settle();
       }},
      {"the routes",
       [](Array &a) {
         static const Wiring none;
         a.rewire(none);
       }},

      {"a core's place", [](Array &a) { byHost(SetLock{lockOf(a, 0), 1})(a); }},
      {"its enable bit",
       [](Array &a) { a.cores.find(lower)->setEnabled(false); }},
      {"its reset bit", [](Array &a) { a.cores.find(lower)->inReset = true; }},
      {"memory", byHost(WriteMemory{lower, 0, 1})},
  };
}

TEST(ArrayState, DiffersAfterEachChange) {
  std::map<std::vector<int64_t>, const char *> seen;
  for (const auto &[name, change] : allChanges()) {
    auto [earlier, fresh] = seen.try_emplace(stateAfter(change), name);
    EXPECT_TRUE(fresh) << name << " gives the same state as "
                       << earlier->second;
  }
}

TEST(ArrayState, DiffersByTheObjectsThatACoreHolds) {
  std::set<std::vector<int64_t>> states;
  for (auto [acquired, released] : {std::pair{1U, 0U}, {2U, 0U}, {2U, 1U}}) {
    HandBuilt design;
    design.configuration.pools = {
        {.fifo = {}, .tile = lower, .buffers = {0, 1, 2}}};
    design.configuration.fifoEnds.resize(1);
    design.core(lower, {{{.kind = Site::AcquireObjects, .count = acquired}},
                        {{.kind = Site::ReleaseObjects, .count = released}}});
    design.dispatch();
    EXPECT_TRUE(states.insert(design.array().state()).second);
  }
}

TEST(ArrayState, DiffersByWhetherALockIsHeld) {
  HandBuilt design("xcvc1902");
  LockId lock = design.lock(lower, 0);
  std::vector<int64_t> before = design.load().state();
  design.array().fabric.locks.tryAcquire(nullptr,
                                         {lock, LockAction::Acquire, 0});
  EXPECT_NE(design.array().state(), before);
}

TEST(ArrayState, RepeatsAfterADispatchThatLeavesNothingBehind) {
  HandBuilt design;
  design.lock(lower, 0, 1);
  design.route(mm2s(shim), s2mm(lower));
  design.ring(s2mm(lower), 0, tileBd(0, 4), 0, 0);
  design.task(mm2s(shim), 0, hostBd(0, 0, 8));
  design.host(Await{mm2s(shim)});
  EXPECT_EQ(design.dispatch(), Outcome::Finished);
  std::vector<int64_t> first = design.array().state();
  EXPECT_EQ(design.dispatch(), Outcome::Finished);
  EXPECT_EQ(design.array().state(), first);
}

} // namespace
} // namespace tileproof::test
