// Several observers that are told as one, in their order. Most ignore most
// events, and the compiler drops those calls if the observer's class is final.

#ifndef TILEPROOF_SIM_OBSERVERGROUP_H
#define TILEPROOF_SIM_OBSERVERGROUP_H

#include "Sim/Observer.h"

#include <tuple>

namespace tileproof {

template <typename... Members>
class ObserverGroup final : public Observer {
public:
  explicit ObserverGroup(Members &...members) : members(members...) {}

  void loaded(Array &array) override {
    tell([&](auto &each) { each.loaded(array); });
  }
  void executing(const Instruction &instruction) override {
    tell([&](auto &each) { each.executing(instruction); });
  }
  void sequenceEnded() override {
    tell([](auto &each) { each.sequenceEnded(); });
  }
  void tctTaken(const Channel &channel) override {
    tell([&](auto &each) { each.tctTaken(channel); });
  }
  void polled(const Agent *agent) override {
    tell([&](auto &each) { each.polled(agent); });
  }
  void memoryWritten(Coord tile, uint32_t address) override {
    tell([&](auto &each) { each.memoryWritten(tile, address); });
  }
  void enabled(const Agent &agent) override {
    tell([&](auto &each) { each.enabled(agent); });
  }
  void descriptorWritten(Coord tile, uint32_t number,
                         const BufferDescriptor &before) override {
    tell([&](auto &each) { each.descriptorWritten(tile, number, before); });
  }
  void taskPushed(const Channel &channel) override {
    tell([&](auto &each) { each.taskPushed(channel); });
  }
  void taskStarted(const Channel &channel) override {
    tell([&](auto &each) { each.taskStarted(channel); });
  }
  void taskFinished(const Channel &channel) override {
    tell([&](auto &each) { each.taskFinished(channel); });
  }
  void channelReset(const Channel &channel) override {
    tell([&](auto &each) { each.channelReset(channel); });
  }
  void transferBegan(const Channel &channel) override {
    tell([&](auto &each) { each.transferBegan(channel); });
  }
  void transferEnded(const Channel &channel) override {
    tell([&](auto &each) { each.transferEnded(channel); });
  }
  void transferSkipped(const Channel &channel) override {
    tell([&](auto &each) { each.transferSkipped(channel); });
  }
  void arrived(const Core &core) override {
    tell([&](auto &each) { each.arrived(core); });
  }
  void accessed(const Core &core, const BufferAccess &access) override {
    tell([&](auto &each) { each.accessed(core, access); });
  }
  void acquired(const Agent *agent, const LockUse &use) override {
    tell([&](auto &each) { each.acquired(agent, use); });
  }
  void released(const Agent *agent, const LockUse &use) override {
    tell([&](auto &each) { each.released(agent, use); });
  }
  void lockSet(LockId lock, int32_t value) override {
    tell([&](auto &each) { each.lockSet(lock, value); });
  }
  void packetBegan(const StreamSource &source) override {
    tell([&](auto &each) { each.packetBegan(source); });
  }
  void packetEnded(const StreamSource &source) override {
    tell([&](auto &each) { each.packetEnded(source); });
  }
  void sent(const StreamSource &source, uint64_t words) override {
    tell([&](auto &each) { each.sent(source, words); });
  }
  void delivered(const StreamSource &source, const StreamSink &sink,
                 uint64_t words) override {
    tell([&](auto &each) { each.delivered(source, sink, words); });
  }
  void received(const StreamSink &sink, uint64_t words) override {
    tell([&](auto &each) { each.received(sink, words); });
  }
  void describe(Snapshot &snapshot) override {
    tell([&](auto &each) { each.describe(snapshot); });
  }

private:
  template <typename Event>
  [[gnu::always_inline]] void tell(Event event) {
    tell(event, std::index_sequence_for<Members...>());
  }
  template <typename Event, size_t... indices>
  [[gnu::always_inline, gnu::flatten]] void
  tell(Event event, std::index_sequence<indices...>) {
    (event(std::get<indices>(members)), ...);
  }

  std::tuple<Members &...> members;
};

} // namespace tileproof

#endif
