// Who waits for whom, in an array that is between turns.

#ifndef TILEPROOF_SIM_WAITS_H
#define TILEPROOF_SIM_WAITS_H

#include "Sim/Array.h"

namespace tileproof {

struct Wait {
  enum Kind : uint8_t {
    /// It can run.
    Nothing,
    Lock,
    /// Words from a stream.
    Words,
    /// Room at `sink`.
    Room,
    Arbiter,
    /// Room in the queue of a channel of the core's tile.
    Queue,
    /// A route for what it wants to send.
    Route,
    /// A change in memory.
    Memory,
    /// It has no task, or its program is over.
    Done,
    /// A control register holds it.
    Disabled,
    /// A finding has stopped it, so what it would do is not known.
    Stopped,
  };

  Kind kind = Nothing;
  LockUse lock = {};
  const StreamSink *sink = nullptr;
  const StreamSource *source = nullptr;
};

enum class Liveness : uint8_t { MayProceed, Unknown, Never };

class Waits {
public:
  explicit Waits(Array &array) : array(array) {}

  Wait waitOf(const Agent &agent) const;

  /// The agents whose remaining work could end the agent's wait.
  std::vector<const Agent *> suppliersOf(const Agent &agent);
  /// The agents that have changed or could change a lock at any time.
  std::vector<const Agent *> everSupply(const LockUse &wanted);

  /// Whether some chain of suppliers leads to an agent that can run.
  Liveness livenessOf(const Agent &agent);
  /// Whether any agent can run.
  Liveness livenessOfAny() const;

private:
  bool maySupply(const Agent &agent, const LockUse &wanted, bool fromStart);
  /// The core that may yet push a task on an idle channel; null if none may.
  const Core *pusherOf(const Channel &channel, bool fromStart);
  /// For each site of a core, whether it can still get there.
  const std::vector<bool> &sitesAhead(const Core &core);
  bool siteSupplies(const Site &site, const LockUse &wanted) const;
  std::vector<const Agent *> agents() const;

  Array &array;
  std::map<const Core *, std::vector<bool>> futureSites;
};

} // namespace tileproof

#endif
