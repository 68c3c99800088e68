// Where the time of a run goes, as the timing model predicts it. Times are the
// array's cycles since the first dispatch began.

#ifndef TILEPROOF_ANALYSIS_TIMING_PROFILE_H
#define TILEPROOF_ANALYSIS_TIMING_PROFILE_H

#include "Analysis/Timing/CriticalPath.h"
#include "Analysis/Timing/LaneTotals.h"
#include "Sim/Port.h"
#include "Target/Registers.h"

#include <cmath>
#include <set>
#include <vector>

namespace tileproof {

struct Profile {
  enum class State : uint8_t {
    /// A core is in a kernel, or in code of the design's own.
    Calling,
    Computing,
    Moving,
    /// Starting a task, asking for a lock, or the firmware's work.
    Overhead,
    // The rest wait for another lane.
    AwaitingLock,
    AwaitingStream,
    AwaitingCascade,
    AwaitingTct,
    /// A channel has no task.
    Idle,
  };

  struct Span {
    double begin = 0;
    double end = 0;
    State state = State::Overhead;
    /// For a wait: the lane that ends it, and when that did what ends it.
    uint32_t other = 0;
    double cause = 0;
    /// For `Calling`: indexes `kernels`, and how many calls follow each other.
    uint32_t kernel = 0;
    uint64_t calls = 0;
    /// The part of it that is on the critical path ends here; 0 for none.
    double criticalEnd = 0;

    bool waits() const { return state >= State::AwaitingLock; }
  };

  /// Something that takes no time.
  struct Mark {
    enum Kind : uint8_t {
      TaskStart,
      TaskEnd,
      DescriptorStart,
      DescriptorEnd,
      AcquireRequest,
      Acquire,
      Release,
      /// `aie.event`.
      Event,
    };

    double time;
    Kind kind;
    /// The LockId, or the event's number.
    uint64_t number = 0;
  };

  struct Lane {
    std::string name;
    /// Empty for the host. A core is its input 0.
    std::optional<Port> port = {};
    /// In order, and none overlap.
    std::vector<Span> spans = {};
    std::vector<Mark> marks = {};
    /// These two cover the whole run, however short the timeline.
    uint64_t words = 0;
    LaneTotals totals = {};

    bool isShimChannel() const {
      return port && port->kind == Port::Dma && port->tile.row == 0;
    }
  };

  struct Write {
    double time;
    TileAddress address;
    uint32_t value;
    uint32_t mask;
  };

  const TargetModel *device = nullptr;
  /// The host is first.
  std::vector<Lane> lanes = {{"the host"}};
  std::vector<std::string> kernels;
  /// Those of them that were taken to need no time.
  std::set<std::string> untimedKernels;
  /// Those that raise event 0, and those that raise event 1.
  std::array<std::set<std::string>, 2> raisers;
  /// The host's writes to registers, in order.
  std::vector<Write> writes;
  /// The room that the host has made for traces.
  uint64_t traceWords = 0;
  /// When the sequence ends; without one, when all has come to rest.
  double cycles = 0;
  /// The spans, marks and writes are complete only before this.
  double timelineEnd = INFINITY;
  CriticalPaths paths;
  CriticalPaths::End criticalPath = 0;
};

} // namespace tileproof

#endif
