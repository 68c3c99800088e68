// Which events must come before which, whatever the timing: by vector clocks
// over locks, streams, TCTs and the host's order.
//
// A channel's time counts the words that it has moved, so a transfer is ordered
// word by word. What a core or the host does happens one tick ahead of its
// time, which catches up whenever it lets another agent know.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_HAPPENSBEFORE_H
#define TILEPROOF_ANALYSIS_HAZARDS_HAPPENSBEFORE_H

#include "Analysis/Hazards/Ring.h"
#include "Analysis/Hazards/VectorClock.h"
#include "Sim/Array.h"
#include "Sim/LockTable.h"

#include "llvm/ADT/DenseMap.h"

namespace tileproof {

class HappensBefore final : public Observer {
public:
  /// See `Shortcuts::roundsTimes`.
  explicit HappensBefore(bool roundsTimes = false) : roundsTimes(roundsTimes) {}

  /// A null agent is the host. Only agents that are asked this take up a place,
  /// which keeps the clocks short.
  Moment now(const Agent *agent);
  bool knows(const Agent *agent, Moment moment);
  /// A sender learns what its receivers must have done, for the stream to have
  /// taken the words that it has sent.
  void learnFromReceivers(const Channel &channel);
  /// The same for a moment between two transfers, which is never rounded.
  bool hostKnows(Moment moment) { return partyOf(nullptr).clock.knows(moment); }
  /// Whether only shims have places, and the host knows all that they have
  /// done.
  bool hostKnowsAll();
  /// Whether `knows` may have said false only because a time was rounded.
  bool hasRoundedAway() const { return isInDoubt; }
  /// Whose place it is.
  const Agent *agentAt(uint32_t place) const { return places[place]; }

  void loaded(Array &next) override;
  void tctTaken(const Channel &channel) override;
  void polled(const Agent *agent) override;
  void enabled(const Agent &agent) override;
  void taskPushed(const Channel &channel) override;
  void taskStarted(const Channel &channel) override;
  void taskFinished(const Channel &channel) override;
  void channelReset(const Channel &channel) override;
  void transferBegan(const Channel &channel) override;
  void transferEnded(const Channel &channel) override;
  void acquired(const Agent *agent, const LockUse &use) override;
  void released(const Agent *agent, const LockUse &use) override;
  void lockSet(LockId lock, int32_t value) override;
  void sent(const StreamSource &source, uint64_t words) override;
  void delivered(const StreamSource &source, const StreamSink &sink,
                 uint64_t words) override;
  void received(const StreamSink &sink, uint64_t words) override;
  /// Each place is an axis.
  void describe(Snapshot &snapshot) override;

private:
  struct Party {
    VectorClock clock;
    uint64_t time = 0;
    std::optional<uint32_t> place;
    bool isRounded = false;
  };
  /// What the host knew at each push, and the channel at each TCT.
  struct Tasks {
    Ring<VectorClock> pushes;
    Ring<VectorClock> tcts;
  };
  /// Units of a lock's value, and what they make known.
  struct Credit {
    uint64_t amount = 0;
    VectorClock clock;
  };
  /// The same for words in a stream.
  struct Words : Credit {
    /// Each word makes one more tick of its sender known, after this one.
    uint64_t time = 0;
    std::optional<uint32_t> place = {};
  };
  struct alignas(64) Lock {
    Ring<Credit> credits;
    /// Whether it is in `changes`.
    bool keepsChanges = false;
  };
  struct Stream {
    uint64_t delivered = 0;
    uint64_t received = 0;
    uint64_t mostBuffering = 0;
    /// How many words the receiver had when it began each transfer. A sender
    /// that is far enough past that point knows of the beginning.
    Ring<Credit> beginnings;
    Ring<Words> words;
  };

  Party &partyOf(const Agent *agent) {
    return parties[agent ? agent->serial + 1 : 0];
  }
  Tasks &tasksOf(const Channel &channel) { return tasks[channel.serial]; }
  Stream &streamOf(const StreamSink &sink) {
    if (sink.serial >= streams.size())
      addStreams(sink.serial + 1);
    return streams[sink.serial];
  }
  [[gnu::noinline]] void addStreams(size_t count) { streams.resize(count); }
  const VectorClock &publish(const Agent *agent);
  static void consume(Ring<Credit> &credits, uint64_t amount,
                      VectorClock &into);
  [[gnu::noinline]] void acquireExactly(const Agent *agent, LockId id);
  [[gnu::noinline]] void noteChange(LockId id, const VectorClock &clock);

  bool roundsTimes;
  bool isInDoubt = false;
  bool counting = true;
  /// The host is first. There is room for every agent that an array can have.
  std::vector<Party> parties;
  llvm::DenseMap<uint32_t, Tasks> tasks;
  std::vector<const Agent *> places;
  LockTable<Lock> locks;
  /// All the changes of a lock, kept once someone waits for an exact value.
  std::map<LockId, VectorClock> changes;
  std::vector<Stream> streams;
};

} // namespace tileproof

#endif
