// A DMA channel: its queue of tasks, and the descriptor that it is running.

#ifndef TILEPROOF_SIM_CHANNEL_H
#define TILEPROOF_SIM_CHANNEL_H

#include "Sim/Fabric.h"

#include <forward_list>

namespace tileproof {

struct Task {
  OpId at;
  uint32_t firstDescriptor = 0;
  uint32_t runs = 1;
  bool tct = false;
  /// All that it moves, by its descriptors when it was pushed. Empty for a
  /// ring.
  std::optional<uint64_t> words = {};
  /// A bit for each descriptor of its chain.
  uint64_t descriptors = 0;
  /// Whether the configuration started it, and not a sequence.
  bool isStatic = false;
  /// The core that pushed it, if one did.
  const Agent *pusher = nullptr;
};

/// A BD of a ring or of a static task, which has been replaced under it.
struct Overwrite {
  uint32_t number = 0;
  /// The op of the BD that was there, and the op that wrote the new one.
  OpId before;
  OpId by;
};

class Channel final : public Agent {
public:
  enum class State : uint8_t {
    Idle,
    /// Waits for a packet to name its next descriptor.
    Choosing,
    Loading,
    Acquiring,
    Moving,
    /// A fault has stopped it, until it is reset.
    Halted,
  };

  Channel(Fabric &fabric, const Port &port);

  bool queueFull() const { return tasks.size() > taskQueueDepth; }
  void push(const Push &push, OpId at, bool isStatic = false,
            const Agent *pusher = nullptr);
  /// Tells it that a BD of its tile has been replaced.
  void noteOverwrite(const Overwrite &write);
  /// The same for one that has been changed in its place.
  void noteChange() { ++tileWrites; }
  /// Halts it if a task of another channel has taken over one of its BDs.
  void checkTakeover(const Channel &other);
  /// Has the first task that is to issue a TCT issue none. False if there is no
  /// such task.
  bool forgoTct();
  /// Runs one descriptor that is in no tile, to learn what more words would do.
  /// Observers hear no more.
  void improvise(uint64_t words);
  /// For one that is idle: loads each BD of a task that ends, and moves
  /// nothing. Observers hear only of `transferSkipped`.
  void showSkipped(const Push &push, OpId at);
  /// Drops every task, the running one too. Locks stay as they are.
  void reset();
  void setEnabled(bool value);
  /// Starts the counts that are kept for each dispatch.
  void beginDispatch();

  void takeTurn() override;
  bool asksForLock() const override {
    return now == State::Loading || now == State::Acquiring;
  }
  void describe(Snapshot &snapshot);

  State state() const { return now; }
  bool isEnabled() const { return enabled; }
  /// Whether a trace port sends to it, so that it is never expected to finish.
  bool takesTrace() const { return traceSources() > 0; }
  size_t traceSources() const;
  /// The number of the current descriptor.
  uint32_t currentNumber() const { return number; }
  /// The running task, then those that wait.
  const std::deque<Task> &pending() const { return tasks; }
  const BufferDescriptor &current() const { return loaded->descriptor; }
  /// Whether it has run the current descriptor before, just as it is now.
  bool isRepeating() const { return loaded->hasRun; }
  /// The descriptors that it may yet run, the current one included.
  std::vector<const BufferDescriptor *> upcoming() const;
  /// Whether the running task has yet to read this BD of its tile.
  bool willLoad(uint32_t bd) const;
  /// The descriptors of the last task pushed.
  std::vector<const BufferDescriptor *> lastChain() const;
  /// Words that the current descriptor still has to move.
  uint64_t remaining() const { return transfer.remaining(); }
  uint64_t movedInDescriptor() const {
    return now == State::Moving ? current().length - transfer.remaining() : 0;
  }
  /// From the current descriptor's first byte to its last.
  uint64_t extent() const { return loaded->extent; }
  /// Words moved since the dispatch began, in all and for the running task.
  uint64_t moved() const { return movedBefore + movedInDescriptor(); }
  uint64_t movedInTask() const { return taskMoved + movedInDescriptor(); }

  const Port port;
  uint32_t padWord = 0;
  StreamSink *const sink;
  StreamSource *const source;
  uint32_t tcts = 0;
  /// The core to wake when a task leaves the queue.
  Agent *awaitsRoom = nullptr;
  /// Whether a full queue has refused a task.
  bool overflowed = false;
  /// The status bit of the fault that has halted it, if it has one.
  std::optional<Field> error;
  /// The last task pushed, in any dispatch.
  std::optional<Task> lastTask;
  /// Those of the running task.
  std::vector<Overwrite> overwrites;
  /// Tasks pushed in this dispatch, and those of them that issue a TCT.
  uint32_t pushes = 0;
  uint32_t tctPushes = 0;

private:
  /// What a load of a BD has come to. A ring loads the same ones over and over,
  /// so it is kept.
  struct Loaded {
    /// The one that was loaded after it the last time.
    Loaded *successor = nullptr;
    /// It holds while `tileWrites` is this.
    std::optional<uint64_t> validAt = {};
    uint32_t number = UINT32_MAX;
    bool hasRun = false;
    uint64_t extent = 0;
    Place place = {};
    /// A copy, with the iteration in its address and LockIds for lock numbers.
    BufferDescriptor descriptor = {};
  };

  /// Adds the descriptors of a chain, and tells whether it ends.
  bool followChain(std::optional<uint32_t> first,
                   std::vector<const BufferDescriptor *> &chain) const;
  void startTask();
  void load();
  [[gnu::noinline]] void loadAnew();
  bool resolve(std::optional<LockUse> &use);
  void beginMove();
  void finishMove();
  [[gnu::noinline]] void finishTask();
  [[gnu::noinline]] void reportUnknownHeader();
  void halt(Rule rule, OpId at, std::string message,
            std::optional<Field> bit = {});

  Fabric &fabric;
  State now = State::Idle;
  bool enabled;
  bool hasMoved = false;
  /// Whether the running task is no ring.
  bool taskEnds = false;
  /// Whether the memory is to be told what it writes.
  bool tellsMemory;
  uint32_t runsLeft = 0;
  uint32_t number = 0;
  Loaded *loaded = nullptr;
  /// How often a BD of its tile has changed.
  uint64_t tileWrites = 0;
  /// What that was at the last load.
  uint64_t loadedAfter = 0;
  uint64_t movedBefore = 0;
  uint64_t taskMoved = 0;
  Transfer transfer;
  std::deque<Task> tasks;
  std::forward_list<Loaded> loads;
};

/// Null for the other kinds of agent.
inline const Channel *asChannel(const Agent *agent) {
  return agent->kind == Agent::DmaChannel ? static_cast<const Channel *>(agent)
                                          : nullptr;
}

} // namespace tileproof

#endif
