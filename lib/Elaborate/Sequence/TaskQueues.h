// The order in which a sequence's tasks reach their channels. The compiler
// issues a task that no push holds as several, and lets the pieces of the tasks
// that start together take turns, so that none waits for one that is to come.

#ifndef TILEPROOF_ELABORATE_SEQUENCE_TASKQUEUES_H
#define TILEPROOF_ELABORATE_SEQUENCE_TASKQUEUES_H

#include "Elaborate/Dma/Layout.h"

namespace tileproof {

/// A transfer whose pieces are pushed one by one, and take some BDs in turn.
struct SplitTask {
  /// A channel has at most so many unfinished tasks, and needs no more BDs.
  static constexpr size_t mostDescriptors = taskQueueDepth + 1;

  Port channel;
  Pieces pieces;
  std::vector<uint32_t> descriptors;
  /// The pieces that have been pushed, in all its starts.
  size_t pushed = 0;
};

class TaskQueues {
public:
  TaskQueues(const TargetModel &device, Sequence &sequence)
      : device(device), sequence(sequence) {}

  /// Adds an instruction, after the pieces that may not be put off past it.
  void add(OpId at, Action action);
  /// Starts a task, which may have more runs than one push holds.
  void start(OpId at, Push push);
  /// Starts some passes over the pieces. All but the first piece are put off.
  void start(OpId at, SplitTask &task, int64_t passes, bool tct);
  /// Adds the pieces that have been put off.
  void flush();

private:
  /// A round of starts ends when one of its channels comes again.
  void joinRound(const Port &channel);
  /// Waits until a channel's queue has room.
  Poll awaitRoom(const Port &channel) const;

  const TargetModel &device;
  Sequence &sequence;
  llvm::SmallVector<Port> round;
  /// The pieces that are put off, by how far through its start each is.
  std::multimap<double, std::vector<Instruction>> later;
};

} // namespace tileproof

#endif
