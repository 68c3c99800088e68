// The machine: a loaded design, and the host that drives it.
// docs/hardware-model.md gives the rules and the assumptions.

#ifndef TILEPROOF_ARRAY_ARRAY_H
#define TILEPROOF_ARRAY_ARRAY_H

#include "Array/Channel.h"
#include "Array/Core.h"

#include <functional>

namespace tileproof {

/// One choice among the behaviours that the hardware leaves open.
struct Timing {
  Slack slack = Slack::Most;
  /// Whether cores start only when the host first waits.
  bool lateCores = false;
  /// What no hardware does: it shows whether a full queue is to blame.
  bool boundlessQueues = false;
};

class Array {
public:
  enum class Outcome : uint8_t {
    Finished,
    /// The host waits for something that cannot happen.
    Hung,
    /// The host waits for an agent that a finding has stopped, or a core has
    /// crashed.
    Stopped,
    OutOfSteps,
  };

  /// A task that a full queue refused.
  struct Drop {
    Position at;
    Port channel;
  };

  Array(const Configuration &configuration, Memory &memory,
        CoreExecutor &executor, Timing timing);

  /// Runs the sequence, which must outlive any later question about it.
  Outcome dispatch(const Sequence &sequence);
  /// Runs until everything waits, or until what still runs gets nowhere.
  void settle();

  /// The instruction that the host stopped at, and those after it.
  std::span<const Instruction> unfinished() const { return rest; }
  /// The channel that the host waits for.
  Channel &awaited() const { return *awaitedChannel; }

  Channel &channel(const Port &port);
  const std::map<Port, std::unique_ptr<Channel>> &channels() const {
    return allChannels;
  }

  Fabric fabric;
  Cores cores;
  std::vector<Drop> drops;
  /// The array gives up when `fabric.steps` passes this.
  uint64_t stepLimit = UINT64_MAX;
  /// The same, for steps in which no task comes nearer to its end.
  uint64_t idleStepLimit = UINT64_MAX;
  /// Called now and then with the share of the sequence that is done.
  std::function<void(double)> onProgress;

private:
  /// Runs for about so many steps. False if everything came to rest first.
  bool run(uint64_t steps);
  Outcome waitFor(Channel &channel, const std::function<bool()> &done);
  Outcome execute(const Instruction &instruction);
  Outcome push(const Push &push, Position at);
  void reportProgress();

  std::map<Port, std::unique_ptr<Channel>> allChannels;
  Timing timing;
  /// How long to let agents run that get nowhere, before the host goes on.
  uint64_t patience;
  uint32_t dispatches = 0;
  std::span<const Instruction> whole;
  std::span<const Instruction> rest;
  Channel *awaitedChannel = nullptr;
};

} // namespace tileproof

#endif
