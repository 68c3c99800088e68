// What the host does to a task before it can know that the task has finished.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_HOSTORDER_H
#define TILEPROOF_ANALYSIS_HAZARDS_HOSTORDER_H

#include "Analysis/Hazards/HappensBefore.h"
#include "Analysis/Hazards/Witness/Witnesses.h"

namespace tileproof {

class HostOrder final : public Observer {
public:
  HostOrder(Watch &watch, HappensBefore &order, Witnesses &witnesses)
      : watch(watch), order(order), witnesses(witnesses) {}

  void loaded(Array &array) override;
  void executing(const Instruction &instruction) override;
  void sequenceEnded() override;
  void tctTaken(const Channel &channel) override;
  void descriptorWritten(Coord tile, uint32_t number,
                         const BufferDescriptor &before) override;
  void taskPushed(const Channel &channel) override;
  void taskFinished(const Channel &channel) override;
  void channelReset(const Channel &channel) override;
  void transferBegan(const Channel &channel) override {
    if (witnesses.isActive())
      spoilIfRewritten(channel);
  }
  void describe(Snapshot &snapshot) override;

private:
  struct Started {
    Task task;
    /// What it writes in the host's memory.
    HostBytes result = {};
    /// Whether the host knew that the channel was idle, so that it read the
    /// task's first BD at once.
    bool startsAtOnce = false;
    /// Empty until it finishes in this run.
    std::optional<Moment> end = {};
    /// From its push to its end, if the witnesses are active.
    WorkTime time = {};
    uint64_t untimedCalls = 0;
    uint32_t dispatch = 0;
    /// The BDs that it will read too late, and the suspicion about each.
    std::map<uint32_t, Suspicion *> rewritten = {};
  };
  struct Queue {
    const Channel *channel = nullptr;
    /// The sequence's tasks that the host may still have running, oldest first.
    std::deque<Started> tasks;
    OpId lastWait = {};
  };

  void dropKnown(Queue &queue);
  /// The task that the channel is running, if the sequence has started it.
  Started *runningOn(const Channel &channel);
  /// Whether it is an earlier dispatch's, and has had time to end since.
  bool isOver(const Started &started) const;
  HostBytes resultOf(const Channel &channel) const;
  void checkQueue(const Queue &queue, const Task &pushed);
  void checkRewrite(const Queue &queue, Started &user, uint32_t number,
                    bool movesOtherWords);
  void spoilIfRewritten(const Channel &channel);
  void checkResults(const Queue &queue);

  Watch &watch;
  HappensBefore &order;
  Witnesses &witnesses;
  std::map<Port, Queue> queues;
  /// The host's time when the sequence began; empty between dispatches.
  std::optional<double> beginning;
};

} // namespace tileproof

#endif
