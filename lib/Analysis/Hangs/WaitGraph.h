// Everyone whom a hung host waits for, as plain data. A finding tells only the
// gist of this.

#ifndef TILEPROOF_ANALYSIS_HANGS_WAITGRAPH_H
#define TILEPROOF_ANALYSIS_HANGS_WAITGRAPH_H

#include "Diagnostics/Finding.h"
#include "Sim/Configuration.h"

namespace tileproof {

class Agent;
class Array;
class Waits;

/// The host, a core or a channel.
struct WaitNode {
  enum class Lack : uint8_t { Other, Room, Data };

  std::string name;
  /// Empty for the host.
  std::optional<Port> port = {};
  OpId at = {};
  /// The fifo that it waits on.
  std::optional<PayloadInfo> fifo = {};
  std::vector<std::string> holds = {};
  /// Empty if it has nothing left to do.
  std::string needs = {};
  Lack lack = Lack::Other;
  /// The lock that it waits for, if the design declares it, and how much more
  /// that would have to hold.
  std::optional<LockInfo> lock = {};
  int32_t shortBy = 0;
  /// The fifo whose pool that lock counts.
  OpId pool = {};
  /// Those who could end its wait, or once could. Indexes `nodes`.
  std::vector<uint32_t> waitsFor = {};
};

/// Someone whom a finding blames. It need not be in the graph: nobody waits for
/// a core that will never release anything.
struct Culprit {
  /// Its `waitsFor` may be empty.
  WaitNode who;
  /// The node of the chain that it holds up, or that it is.
  uint32_t holdsUp = 0;
  /// What it has done, or failed to do.
  Note deed;
};

struct WaitGraph {
  /// The host is the first.
  std::vector<WaitNode> nodes;
  /// How many of the first nodes each wait for the next. The last of them
  /// waits for no one, or closes a cycle.
  uint32_t chainLength = 0;
  /// Whether it is certain that the host would wait here at any fifo depths.
  bool regardlessOfDepths = false;
  /// Whom the chain leads to; nobody if that is a cycle.
  std::optional<Culprit> cause;
  /// Those who may have had a part in it.
  std::vector<Culprit> suspects;
};

/// Those who could end an agent's wait, and after them those who once could.
std::vector<const Agent *> awaitedBy(Waits &waits, const Agent &agent);

/// The waits that lead from one agent to the cause of its own.
struct WaitChain {
  WaitChain(Waits &waits, const Agent &first);

  std::vector<const Agent *> agents;
  /// Which of them the last one waits for; empty if it waits for nobody.
  std::optional<size_t> cycleStart;
};

/// What an agent holds and needs, without whom it waits for.
WaitNode describeWait(Array &array, const Agent &agent);

/// The array must have hung in this dispatch of the sequence, counted from 0.
/// `explainHang` adds the culprits.
WaitGraph takeWaitGraph(Array &array, const Sequence &sequence,
                        uint32_t dispatch);

} // namespace tileproof

#endif
