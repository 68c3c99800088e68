// Who goes next. An agent is a DMA channel, a core or a control port. It takes
// turns until it has to wait, and whatever it waits for wakes it.

#ifndef TILEPROOF_ARRAY_SCHEDULER_H
#define TILEPROOF_ARRAY_SCHEDULER_H

#include <algorithm>
#include <cstdint>
#include <deque>
#include <vector>

namespace tileproof {

class Agent {
public:
  enum Kind : uint8_t { DmaChannel, ProcessorCore, Controller };

  explicit Agent(Kind kind) : kind(kind) {}
  Agent(const Agent &) = delete;
  Agent &operator=(const Agent &) = delete;
  virtual ~Agent() = default;

  /// Does a bounded amount of work. Being woken for nothing is harmless.
  virtual void takeTurn() = 0;

  const Kind kind;
  bool queued = false;
};

class Scheduler {
public:
  void wake(Agent &agent) {
    if (agent.queued)
      return;
    agent.queued = true;
    ready.push_back(&agent);
  }

  bool idle() const { return ready.empty(); }

  void runNext() {
    Agent *agent = ready.front();
    ready.pop_front();
    agent->queued = false;
    agent->takeTurn();
  }

private:
  std::deque<Agent *> ready;
};

/// The agents that wait for one thing.
class WaitList {
public:
  void add(Agent &agent) {
    if (std::ranges::find(agents, &agent) == agents.end())
      agents.push_back(&agent);
  }

  void wakeAll(Scheduler &scheduler) {
    for (Agent *agent : agents)
      scheduler.wake(*agent);
    agents.clear();
  }

private:
  std::vector<Agent *> agents;
};

} // namespace tileproof

#endif
