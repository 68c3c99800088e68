// The cores as the array sees them: it serves the requests of their programs.

#ifndef TILEPROOF_SIM_CORE_H
#define TILEPROOF_SIM_CORE_H

#include "Sim/CoreProgram.h"
#include "Sim/Fabric.h"

namespace tileproof {

class Array;
class Channel;
class Cores;

class Core final : public Agent {
public:
  enum class State : uint8_t {
    Running,
    /// Waits its turn to compute beside other cores.
    Batched,
    /// Has a request that is yet to be granted.
    Requesting,
    Polling,
    Spinning,
    Finished,
    Failed,
  };

  Core(Cores &all, Fabric &fabric, uint32_t index);

  void takeTurn() override;
  bool asksForLock() const override { return refusal.has_value(); }

  /// Goes back to the start of its program, holding nothing.
  void restart();
  /// A core that ends its program disables itself.
  void setEnabled(bool value);

  void describe(Snapshot &snapshot) const {
    snapshot.fixed(now, reached, transfer.remaining());
    program->describe(snapshot);
  }

  State state() const { return now; }
  bool isEnabled() const { return enabled; }
  /// The last site reached, if there has been one.
  std::optional<uint32_t> lastSite() const { return reached; }
  const Site &site() const { return *reachedSite; }
  /// The lock request that was last refused, if that is what it waits for.
  const std::optional<LockUse> &refused() const { return refusal; }

  /// The channel in whose queue it waits for room, if it does.
  const Channel *awaitedQueue() const { return fullQueue; }

  const CoreOutline &outline;
  /// While this is set, it does not run even if it is enabled.
  bool inReset = false;

private:
  friend class Cores;

  void reportAccesses();
  void accept(Request next);
  void fail(const Finding &why);
  void checkShortfall();
  [[gnu::noinline]] void warnOfShortfall(uint32_t first, uint32_t later);
  [[gnu::noinline]] void acceptNoSite(Request next);
  bool serve();
  [[gnu::noinline]] bool useLock(const Site &site);
  bool acquire(const LockUse &use);
  bool acquireObjects(const Site &site);
  [[gnu::noinline]] bool acquireOneByOne(const Site &site);
  void releaseObjects(const Site &site);
  [[gnu::noinline]] void releaseOneByOne(const Site &site);
  [[gnu::noinline]] void warnOfRelease(const Site &site);
  [[gnu::noinline]] bool moveWords(const Site &site);
  [[gnu::noinline]] bool awaitQueue(const Port &port, uint32_t tasks);
  [[gnu::noinline]] void push(const Push &task, OpId at);
  /// Releases them, and pushes their tasks.
  [[gnu::noinline]] bool pushObjects(const Site &site);

  Cores &all;
  Fabric &fabric;
  uint32_t index;
  std::unique_ptr<CoreProgram> program;
  State now = State::Running;
  bool enabled = false;
  Request request;
  std::optional<uint32_t> reached;
  const Site *reachedSite = nullptr;
  std::optional<LockUse> refusal;
  const Channel *fullQueue = nullptr;
  /// For each site that acquires, how many objects it lacked the first time.
  /// Empty if the design's compiler does not care.
  std::vector<std::optional<uint32_t>> shortfalls;
  bool warnedOfShortfall = false;
  bool warnedOfRelease = false;
  Transfer transfer;
};

/// Null for the other kinds of agent.
inline const Core *asCore(const Agent *agent) {
  return agent->kind == Agent::ProcessorCore ? static_cast<const Core *>(agent)
                                             : nullptr;
}

class Cores {
public:
  Cores(Array &array, Fabric &fabric, CoreExecutor &executor);

  /// Enables them all, the first time that it is called.
  void start();
  bool started() const { return hasStarted; }
  /// Null if the tile's core has no program.
  Core *find(Coord tile);
  /// Lets some of the batched cores compute. False if there are none, and then
  /// memory holds all that the cores have computed.
  bool computeBatch();
  /// Lets the polling cores look again, if anything else has happened since
  /// they last did. False if none does.
  bool wakePollers();
  /// To be called when memory may have changed.
  void noteActivity() { activity = true; }
  /// Starts the counts that are kept for each dispatch.
  void beginDispatch();

  void describe(Snapshot &snapshot);
  /// Sets `periodsLeft` of every program.
  void limitPeriods(uint64_t *periodsLeft);

  const std::deque<Core> &each() const { return cores; }
  const Holding &holding(uint32_t fifoEnd) const { return holdings[fifoEnd]; }
  bool anyCrashed() const { return crashed; }

private:
  friend class Core;

  Array &array;
  Fabric &fabric;
  CoreExecutor &executor;
  bool batches;
  bool locksCount;
  std::deque<Core> cores;
  std::vector<Holding> holdings;
  std::vector<Core *> batch;
  /// Those of the batch, while it computes.
  std::vector<CoreProgram *> programs;
  std::vector<Request> requests;
  std::vector<Core *> pollers;
  /// The steps that went into anything but polling, when pollers last looked.
  uint64_t pollingSteps = 0;
  uint64_t otherStepsSeen = 0;
  /// The tasks that cores have pushed. Observers keep those of the host alone
  /// across skipped periods, so a period with a push must not repeat.
  uint64_t pushes = 0;
  bool hasStarted = false;
  bool activity = false;
  bool crashed = false;
};

} // namespace tileproof

#endif
