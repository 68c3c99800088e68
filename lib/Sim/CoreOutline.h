// What the array needs to know of a core's program without running it: where
// it synchronises, and which of those places can follow which.

#ifndef TILEPROOF_SIM_COREOUTLINE_H
#define TILEPROOF_SIM_COREOUTLINE_H

#include "Diagnostics/Finding.h"
#include "Sim/BufferDescriptor.h"
#include "Sim/Port.h"

#include <vector>

namespace tileproof {

/// A place where a core's program hands control to the array.
struct Site {
  enum Kind : uint8_t {
    UseLock,
    /// Holds `count` objects of a fifo, taking those that it lacks.
    AcquireObjects,
    ReleaseObjects,
    /// Moves `count` words through `port`.
    MoveWords,
    /// Pushes BD `descriptor` on the channel `port`, to run `count` times.
    PushTask,
    /// Waits for room in the queue of the channel `port`.
    AwaitQueue,
    /// Lets others go on, if the loop that it repeats has run for long.
    Yield,
    /// Lets others go on.
    Pause,
    /// Repeats a loop that only a change in memory can end.
    Poll,
    End,
  };

  Kind kind = End;
  OpId at = {};
  uint32_t block = 0;
  LockAction action = LockAction::Release;
  /// Empty if the program computes which lock it uses.
  std::optional<LockId> lock = {};
  /// Indexes `Configuration::fifoEnds`.
  uint32_t fifoEnd = 0;
  uint32_t count = 0;
  Port port = {};
  /// Whether a loop or a call lies between here and the next site.
  bool computes = false;
  uint32_t descriptor = 0;
};

struct CoreOutline {
  Coord tile;
  OpId at;
  /// Those of one block stand together, in their order.
  std::vector<Site> sites;
  /// For each block, the blocks that can follow. The first is the entry.
  std::vector<std::vector<uint32_t>> successors;
  bool callsKernels = false;
  /// Why its program cannot be followed at all. It then has no sites, and
  /// fails as it starts.
  std::optional<Finding> unsupported = {};

  /// For each site, whether the core can get there after `site`, or at all.
  std::vector<bool> sitesAfter(std::optional<uint32_t> site) const;
};

} // namespace tileproof

#endif
