// Input that a dispatch leaves in the array, where the next one takes it for
// its own. What stays the same from dispatch to dispatch may be meant, as in a
// delay line, so only what piles up is a fault.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_LEFTOVERS_H
#define TILEPROOF_ANALYSIS_HAZARDS_LEFTOVERS_H

#include "Analysis/Hazards/Witness/Witnesses.h"

namespace tileproof {

class Leftovers final : public Observer {
public:
  Leftovers(Watch &watch, Witnesses &witnesses)
      : watch(watch), witnesses(witnesses) {}

  /// At the end of a dispatch: before the witnesses look at what the host has
  /// got, and after.
  void measure();
  void spoil();

  void loaded(Array &array) override;
  void taskFinished(const Channel &channel) override;
  void channelReset(const Channel &channel) override;
  void transferBegan(const Channel &channel) override;
  void transferEnded(const Channel &channel) override;
  void arrived(const Core &core) override;
  void accessed(const Core &core, const BufferAccess &access) override;

private:
  /// The shim's channel that data has come through; null if it is no input.
  using Origin = const Channel *;
  struct Held {
    Origin origin = nullptr;
    /// Whether it has been handed over, and nobody has read it yet.
    bool isUnread = false;
  };
  /// One place where input waits. It is a buffer, a stream or a transfer.
  struct Leftover {
    Origin origin;
    uint64_t words;
    Spot spot = {};
    const StreamSink *sink = nullptr;
    const Channel *channel = nullptr;
  };

  Origin &originOf(const Agent &agent) {
    if (agent.serial >= agents.size())
      addAgents(agent.serial + 1);
    return agents[agent.serial];
  }
  [[gnu::noinline]] void addAgents(size_t count) { agents.resize(count); }
  [[gnu::noinline]] void spoilIfOld(const Channel &channel);
  std::vector<Leftover> findAll();
  Suspicion *suspicionOf(Origin origin);
  void spoil(Suspicion &suspicion, const Leftover &leftover);
  void checkHeldObjects();

  Watch &watch;
  Witnesses &witnesses;
  std::vector<Held> buffers;
  /// By their serial numbers.
  std::vector<Origin> agents;
  /// By fifo end: an acquire that took nothing, as the core held enough.
  std::vector<const Site *> idleAcquires;
  /// How many words the dispatch before left.
  std::map<Origin, uint64_t> amounts;
  /// How many of a shim's pending tasks are those of earlier dispatches.
  std::map<Origin, size_t> oldTasks;
};

} // namespace tileproof

#endif
