// The array with one configuration loaded, and the host that drives it.
// docs/hardware-model.md gives the rules and the assumptions.

#ifndef TILEPROOF_SIM_ARRAY_H
#define TILEPROOF_SIM_ARRAY_H

#include "Sim/Channel.h"
#include "Sim/ControlPort.h"
#include "Sim/Core.h"
#include "Sim/RegisterView.h"
#include "Sim/Rounds.h"
#include "Sim/SteadyState.h"

#include <functional>
#include <ranges>

namespace tileproof {

/// One choice among the behaviours that the hardware leaves open.
struct Scenario {
  StreamBuffering buffering = StreamBuffering::Most;
  /// Whether cores start only when the host first waits.
  bool lateCores = false;
  /// What no hardware does: it shows whether a full queue is to blame.
  bool boundlessQueues = false;
  Schedule schedule = {};
  /// Whether a check has found that no agents compete, so that every schedule
  /// would do as well.
  bool isAnyOrderAlike = false;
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
    /// The next instruction loads a configuration.
    Replaced,
  };

  /// Nothing runs yet, and the configuration's `setUp` is still to be executed.
  Array(const Configuration &configuration, Memory &memory,
        CoreExecutor &executor, const Scenario &scenario);

  /// Starts the counts that are kept for each dispatch.
  void beginDispatch();
  /// Starts the cores and runs the instructions, which must outlive any later
  /// question about them.
  Outcome perform(std::span<const Instruction> instructions);
  /// Runs one, with no pause before it.
  Outcome execute(const Instruction &instruction);
  /// What writing a channel's queue does.
  void pushOrDrop(const Push &push, OpId at, const Agent *pusher = nullptr);
  void rewire(const Wiring &wiring);
  /// Runs until everything waits, or until what still runs gets nowhere.
  void settle(bool withDelayed = true);
  /// Two states that are equal go on alike, as far as cores tell theirs.
  std::vector<int64_t> state() const { return state(/*omitsUnset=*/false); }
  /// Whether the first dispatch has left it as it found it, so that the next
  /// would take the same course. It knows that only if `rounds` is enabled.
  bool isAsAtStart() const {
    return stateAtStart && state(/*omitsUnset=*/true) == *stateAtStart;
  }
  /// Only a `whole` one has the memory and the observers.
  void describe(Snapshot &snapshot, bool whole);

  /// The instruction that the host stopped at, and those after it.
  std::span<const Instruction> unfinished() const { return rest; }
  /// The channel that the host waits for; null if it polls something else.
  Channel *awaited() const { return awaitedChannel; }

  Channel &channel(const Port &port);
  const std::map<Port, std::unique_ptr<Channel>> &channels() const {
    return allChannels;
  }
  auto channelsOf(Coord tile) const {
    return std::ranges::subrange(
        allChannels.lower_bound({tile}),
        allChannels.lower_bound({tile, Port::Outside}));
  }

  const std::map<Coord, ControlPort> &controlPorts() const { return controls; }

  Fabric fabric;
  Cores cores;
  RegisterView registers;
  SteadyState steadyState;
  Rounds rounds;
  /// The array gives up when `fabric.steps` passes this.
  uint64_t stepLimit = UINT64_MAX;
  /// The same, for steps in which no task comes nearer to its end.
  uint64_t idleStepLimit = UINT64_MAX;
  /// Whether the host starts the shims' tasks with no pause, as long as they do
  /// not disturb each other. Cores of several columns then compute together.
  bool startsTasksTogether = false;
  /// Called now and then with the number of instructions that are left.
  std::function<void(size_t)> onProgress;

private:
  static constexpr uint64_t firstIdleStepBudget = uint64_t{1} << 16;

  /// Runs for about so many steps. False if everything came to rest first. With
  /// `until`, delayed agents run too, for as long as that is false.
  bool run(uint64_t steps, const std::function<bool()> &until = {});
  Outcome waitFor(Channel *channel, const std::function<bool()> &done);
  Outcome poll(const Poll &poll, OpId at);
  void addAgents();
  /// Whether it readies or starts a task that shares nothing with earlier ones.
  bool isSeparateTask(const Action &action);
  Outcome push(const Push &push, OpId at);
  void start(const Push &push, OpId at, const Agent *pusher = nullptr);
  Outcome await(Channel &awaited, OpId at);
  /// Lets the host pass a wait for an agent that cannot be followed, as if that
  /// had done its part. False if nothing afterwards would be certain.
  bool assumeWaitEnds();
  void reportProgress();
  std::vector<int64_t> state(bool omitsUnset) const;
  void noteStart();

  std::map<Port, std::unique_ptr<Channel>> allChannels;
  std::map<Coord, ControlPort> controls;
  Scenario scenario;
  /// How long to let agents run that get nowhere, before the host goes on.
  uint64_t idleStepBudget = firstIdleStepBudget;
  bool hostRuns = false;
  /// Whether the host has passed such a wait. It can then hang, but not finish.
  bool assumed = false;
  std::span<const Instruction> rest;
  Channel *awaitedChannel = nullptr;
  std::optional<std::vector<int64_t>> stateAtStart;
  /// The BDs that were valid then.
  std::vector<const BufferDescriptor *> setAtStart;
};

} // namespace tileproof

#endif
