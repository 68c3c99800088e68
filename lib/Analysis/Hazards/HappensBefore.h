// Which events must come before which, whatever the timing: by vector clocks
// over locks, streams, TCTs and the host's order.
//
// A channel's time counts the words that it has moved, so a transfer is ordered
// word by word. What a core or the host does happens one tick ahead of its
// time, which catches up whenever it lets another agent know.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_HAPPENSBEFORE_H
#define TILEPROOF_ANALYSIS_HAZARDS_HAPPENSBEFORE_H

#include "Analysis/Hazards/Ring.h"
#include "Sim/Array.h"

namespace tileproof {

/// A point in one agent's life.
struct Moment {
  /// The agent's place in every clock.
  uint32_t place = 0;
  uint64_t time = 0;
};

class HappensBefore final : public Observer {
public:
  /// A null agent is the host. Only agents that are asked this take up a place,
  /// which keeps the clocks short.
  Moment now(const Agent *agent);
  bool knows(const Agent *agent, Moment moment);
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
  /// Doubles hold these counts exactly, and every processor compares several at
  /// once.
  using Clock = std::vector<double>;

  struct Party {
    Clock clock;
    uint64_t time = 0;
    std::optional<uint32_t> place;
    /// What the host knew at each push, and the channel at each TCT.
    Ring<Clock> pushes;
    Ring<Clock> tcts;
  };
  /// Units of a lock's value, or words in a stream, and what they make known.
  struct Credit {
    uint64_t amount = 0;
    Clock clock;
    /// For words: each makes one more tick of its sender known.
    std::optional<uint32_t> place = {};
  };
  struct Lock {
    Ring<Credit> credits;
    /// All its changes, kept once someone waits for an exact value.
    std::optional<Clock> changes;
  };
  struct Stream {
    Ring<Credit> words;
    uint64_t delivered = 0;
    uint64_t received = 0;
    uint64_t mostBuffering = 0;
    /// How many words the receiver had when it began each transfer. A sender
    /// that is far enough past that point knows of the beginning.
    Ring<Credit> beginnings;
  };

  Party &partyOf(const Agent *agent) {
    return parties[agent ? agent->serial + 1 : 0];
  }
  Stream &streamOf(const StreamSink &sink);
  const Clock &publish(const Agent *agent);
  static void consume(Ring<Credit> &credits, uint64_t amount, Clock &into);

  bool counting = true;
  /// The host is first. There is room for every agent that an array can have.
  std::vector<Party> parties;
  std::vector<const Agent *> places;
  /// By LockId.
  std::vector<Lock> locks;
  std::vector<Stream> streams;
};

} // namespace tileproof

#endif
