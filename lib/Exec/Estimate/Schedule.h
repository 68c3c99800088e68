// How long a core takes over the steps of one block, alone or as a loop.

#ifndef TILEPROOF_EXEC_ESTIMATE_SCHEDULE_H
#define TILEPROOF_EXEC_ESTIMATE_SCHEDULE_H

#include "Exec/Estimate/Steps.h"

namespace tileproof::estimate {

struct Node {
  Step step;
  /// The earlier nodes whose results it needs, and its accumulator's.
  std::vector<uint32_t> operands = {};
  std::optional<uint32_t> accumulator = {};
  /// The earlier accesses that touch the same memory, and those that may.
  std::vector<uint32_t> follows = {};
  std::vector<uint32_t> mayFollow = {};
  /// The node of the trip before that it waits for: the one that makes its
  /// value, or the last store before a read of a table.
  std::optional<uint32_t> carried = {};
};

struct BlockGraph {
  enum Kind : uint8_t {
    Straight,
    /// The whole body of a loop, or a part that runs in every trip or in none.
    Loop,
  };

  std::vector<Node> nodes;
  Kind kind = Straight;
  bool endsInJump = false;
  /// Whether it is in an innermost loop, and works on scalars from memory.
  bool isScalarWork = false;

  /// Whether the loop's trips can be computed before the first.
  bool isCounted = false;
  /// The fewest trips that a pragma promises. Infinite if the compiler knows
  /// their number.
  double promisedTrips = 0;
  /// Whether a trip loads what the one before has stored, and whether it may.
  bool carriesMemory = false;
  bool mayCarryMemory = false;
  /// The trips that a pragma joins into one.
  double unrolling = 1;
};

struct Timing {
  /// Of one run, or of one trip.
  CodeCost cost;
  Limit limit = Limit::Chain;
  /// For a loop: what it takes to set it up, to fill it and to drain it.
  double entryCycles = 0;
};

Timing timingOf(const BlockGraph &graph);

} // namespace tileproof::estimate

#endif
