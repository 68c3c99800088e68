// Who goes next. An agent is a DMA channel, a core or a control port. It takes
// turns until it has to wait, and whatever it waits for wakes it.

#ifndef TILEPROOF_SIM_SCHEDULER_H
#define TILEPROOF_SIM_SCHEDULER_H

#include "Sim/Port.h"
#include "Sim/Snapshot.h"

#include "llvm/ADT/SmallVector.h"

#include <algorithm>
#include <deque>
#include <random>
#include <utility>
#include <vector>

namespace tileproof {

/// Where agents compete, this decides who wins.
struct Schedule {
  /// These go on only when nothing else can, not even the host.
  std::vector<Port> delayedAgents = {};
  /// Whether the host goes on without a pause between its instructions.
  bool hostNeverPauses = false;
  /// Unless it is 0, turns are short, and for a while after each of the host's
  /// instructions they go by chance.
  uint32_t seed = 0;
};

class Scheduler;

class Agent {
public:
  enum Kind : uint8_t { DmaChannel, ProcessorCore, Controller };

  Agent(Scheduler &scheduler, Kind kind, const Port &name);
  Agent(const Agent &) = delete;
  Agent &operator=(const Agent &) = delete;
  virtual ~Agent() = default;

  /// Does a bounded amount of work. Being woken for nothing is harmless.
  virtual void takeTurn() = 0;
  /// Whether its next turn begins with a request that the hardware makes with
  /// no delay.
  virtual bool asksForLock() const { return false; }

  const Kind kind;
  /// A channel's port, or input 0 of a core or of a control port.
  const Port name;
  /// The agents of an array are numbered from 0.
  const uint32_t serial;
  const bool lags;
  /// Whether it must let the others go on after each step.
  const bool takesShortTurns;
  bool queued = false;
};

class Scheduler {
public:
  explicit Scheduler(Schedule schedule)
      : schedule(std::move(schedule)), chance(this->schedule.seed) {}

  void wake(Agent &agent) {
    if (std::exchange(agent.queued, true))
      return;
    if (isOtherOrder())
      enqueueInOtherOrder(agent);
    else
      ready.push_back(&agent);
  }
  /// Whether some agents are slow. Even those ask for a lock at once, so an
  /// agent that has got one must let the others ask.
  bool isOtherOrder() const { return hasSlowAgents; }

  /// Each gives one agent a turn, and is null if none is ready.
  const Agent *runNext() { return runFrom(asking.empty() ? ready : asking); }
  const Agent *runDelayed() { return runFrom(behind); }

  /// Whether the host is to pause before its next instruction.
  bool hostPauses() {
    if (schedule.seed == 0)
      return !schedule.hostNeverPauses;
    chancesLeft = turnsByChance;
    return chance() % 2 == 0;
  }

  uint32_t agentCount() const { return agents; }
  void describe(Snapshot &snapshot) const {
    snapshot.fixed(chancesLeft);
    snapshot.fixedList(asking);
    snapshot.fixedList(ready);
    snapshot.fixedList(behind);
  }

private:
  friend class Agent;

  /// Chance has no period, so it must end for a steady state to begin.
  static constexpr uint32_t turnsByChance = 100'000;

  [[gnu::noinline]] void enqueueInOtherOrder(Agent &agent) {
    if (!agent.asksForLock())
      (agent.lags ? behind : ready).push_back(&agent);
    else
      asking.insert(agent.lags ? asking.end() : asking.begin(), &agent);
  }
  [[gnu::noinline]] void chooseByChance(std::deque<Agent *> &queue) {
    --chancesLeft;
    std::swap(queue.front(), queue[chance() % queue.size()]);
  }
  static void prefetch(const Agent *agent) {
    constexpr size_t lineBytes = 64;
    constexpr size_t lines = 6;
    for (size_t line = 0; line < lines; ++line)
      __builtin_prefetch(reinterpret_cast<const char *>(agent) +
                         line * lineBytes);
  }
  const Agent *runFrom(std::deque<Agent *> &queue) {
    if (queue.empty())
      return nullptr;
    if (chancesLeft > 0)
      chooseByChance(queue);
    Agent *agent = queue.front();
    queue.pop_front();
    if (!queue.empty())
      prefetch(queue.front());
    agent->queued = false;
    agent->takeTurn();
    return agent;
  }

  Schedule schedule;
  std::minstd_rand chance;
  uint32_t chancesLeft = schedule.seed != 0 ? turnsByChance : 0;
  uint32_t agents = 0;
  bool hasSlowAgents = schedule.seed != 0 || !schedule.delayedAgents.empty();
  std::deque<Agent *> asking;
  std::deque<Agent *> ready;
  std::deque<Agent *> behind;
};

inline Agent::Agent(Scheduler &scheduler, Kind kind, const Port &name)
    : kind(kind), name(name), serial(scheduler.agents++),
      lags(std::ranges::count(scheduler.schedule.delayedAgents, name) > 0 ||
           (scheduler.schedule.seed != 0 && scheduler.chance() % 4 == 0)),
      takesShortTurns(lags || scheduler.schedule.seed != 0) {}

/// The agents that wait for one thing.
class WaitList {
public:
  void add(Agent &agent) {
    for (const Agent *waiting : agents)
      if (waiting == &agent)
        return;
    agents.push_back(&agent);
  }

  void wakeAll(Scheduler &scheduler) {
    for (Agent *agent : agents)
      scheduler.wake(*agent);
    agents.clear();
  }

  void describe(Snapshot &snapshot) const { snapshot.fixedList(agents); }

private:
  llvm::SmallVector<Agent *, 2> agents;
};

} // namespace tileproof

#endif
