// The latest moves of data. A race shows only at its second access, when the
// first has long passed its data on, so taint is propagated some way behind the
// run.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_WITNESS_FLOWLOG_H
#define TILEPROOF_ANALYSIS_HAZARDS_WITNESS_FLOWLOG_H

#include "Analysis/Hazards/Witness/Activities.h"
#include "Analysis/Hazards/Witness/Propagation.h"

namespace tileproof {

/// Must be told after the analyses, which may wake the activities.
class FlowLog final : public Observer {
public:
  FlowLog(Watch &watch, const Activities &activities)
      : watch(watch), activities(activities) {}

  /// Taint is about to be added: propagates for a good while from here on.
  void resume();
  /// Propagates through all that has happened.
  void catchUp() { replay(events.size()); }
  /// Taints the words that wait at a sink.
  void spoilBuffered(const StreamSink &sink, Taint taint);

  void loaded(Array &array) override;
  void memoryWritten(Coord tile, uint32_t address) override;
  void accessed(const Core &core, const BufferAccess &) override {
    if (activities.isAwake())
      add({Event::Access, core.serial, activities.of(core)});
  }
  void sent(const StreamSource &source, uint64_t words) override {
    if (activities.isAwake())
      logSending(source, words);
  }
  void delivered(const StreamSource &source, const StreamSink &sink,
                 uint64_t words) override {
    uint64_t &position = countsOf(sink).delivered;
    if (activities.isAwake() && !source.header)
      add({.kind = Event::Deliver,
           .serial = sink.serial,
           .position = position});
    position += words;
  }
  void received(const StreamSink &sink, uint64_t words) override {
    if (activities.isAwake())
      logReceiving(sink, words);
    countsOf(sink).received += words;
  }
  /// No period is skipped while it logs.
  void describe(Snapshot &snapshot) override;

  Propagation propagation;
  /// Called when it gives up, just before all taint is dropped, with whether
  /// the host has received anything since the last taint was added.
  std::function<void(bool)> onLimit;

private:
  struct Event {
    enum Kind : uint8_t { Send, Deliver, Leave, Receive, Access, Overwrite };

    Kind kind;
    /// A sink's or a core's.
    uint32_t serial = 0;
    ActivityRef activity = nullptr;
    /// In a sink's stream, or else an address.
    uint64_t position = 0;
    uint64_t step = 0;
    uint64_t words = 0;
  };
  struct Counts {
    uint64_t delivered = 0;
    uint64_t received = 0;
  };

  Counts &countsOf(const StreamSink &sink) {
    if (sink.serial >= streams.size())
      streams.resize(sink.serial + 1);
    return streams[sink.serial];
  }
  void logSending(const StreamSource &source, uint64_t words);
  void logReceiving(const StreamSink &sink, uint64_t words);
  uint64_t effort() const { return logged + propagation.effort; }
  void add(Event event);
  void replay(size_t count);
  /// Gives how many of the first events were accesses of one op.
  size_t replayOp();

  Watch &watch;
  const Activities &activities;
  std::deque<Event> events;
  std::vector<Counts> streams;
  uint64_t logged = 0;
  uint64_t resumedAt = 0;
  bool hostHasReceived = false;
  bool hasTaint = false;
  bool isPaused = false;
};

} // namespace tileproof

#endif
