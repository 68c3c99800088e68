// What the host does to a task before it can know that the task has finished.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_HOSTORDER_H
#define TILEPROOF_ANALYSIS_HAZARDS_HOSTORDER_H

#include "Analysis/Hazards/HappensBefore.h"
#include "Analysis/Hazards/Watch.h"

namespace tileproof {

class HostOrder final : public Observer {
public:
  HostOrder(Watch &watch, HappensBefore &order) : watch(watch), order(order) {}

  void loaded(Array &array) override;
  void sequenceEnded() override;
  void tctTaken(const Channel &channel) override;
  void descriptorWritten(Coord tile, uint32_t number,
                         const BufferDescriptor &before) override;
  void taskPushed(const Channel &channel) override;
  void taskFinished(const Channel &channel) override;
  void channelReset(const Channel &channel) override;

private:
  struct Started {
    Task task;
    uint64_t address;
    /// Empty until it finishes in this run.
    std::optional<Moment> end = {};
  };
  struct Queue {
    const Channel *channel = nullptr;
    /// The sequence's tasks that the host may still have running, oldest first.
    std::deque<Started> tasks;
    Position lastWait = {};
  };

  void dropKnown(Queue &queue);

  Watch &watch;
  HappensBefore &order;
  std::map<Port, Queue> queues;
};

} // namespace tileproof

#endif
