#include "Analysis/Hazards/HostOrder.h"

#include "Support/Wording.h"

namespace tileproof {
namespace {

bool sameTransfer(const BufferDescriptor &a, const BufferDescriptor &b) {
  auto fields = [](const BufferDescriptor &each) {
    return std::tie(each.valid, each.address, each.length, each.pattern,
                    each.iteration, each.acquire, each.release, each.next,
                    each.packet);
  };
  return fields(a) == fields(b);
}

} // namespace

void HostOrder::loaded(Array &) { queues.clear(); }

void HostOrder::dropKnown(Queue &queue) {
  // A host that never waits must not make this grow without end.
  constexpr size_t most = 64;
  std::deque<Started> &tasks = queue.tasks;
  while (!tasks.empty() && tasks.front().end &&
         (tasks.size() > most || order.knows(nullptr, *tasks.front().end)))
    tasks.pop_front();
}

void HostOrder::taskPushed(const Channel &channel) {
  const Task &task = channel.pending().back();
  if (!watch.instruction || !task.words || channel.takesTrace())
    return;
  order.now(&channel);
  Queue &queue = queues[channel.port];
  queue.channel = &channel;
  dropKnown(queue);
  if (queue.tasks.size() > taskQueueDepth)
    if (Finding *finding =
            watch.report(Rule::QueueOverflow, cat(channel.port), task.at,
                         cat(watch.configuration().nameOfPort(channel.port),
                             " may have ", queue.tasks.size(),
                             " unfinished tasks here, and its queue "
                             "holds only ",
                             taskQueueDepth,
                             " behind the running one; if it is slow, this "
                             "task is dropped")))
      finding->note(queue.tasks.front().task.at,
                    "no wait shows that this task has finished");
  bool exists = task.descriptors != 0;
  queue.tasks.push_back(
      {task, exists ? watch.array->fabric
                          .descriptor(channel.port.tile, task.firstDescriptor)
                          .address
                    : 0});
}

void HostOrder::taskFinished(const Channel &channel) {
  auto queue = queues.find(channel.port);
  if (queue == queues.end())
    return;
  auto running = std::ranges::find_if(
      queue->second.tasks, [](const Started &each) { return !each.end; });
  if (running != queue->second.tasks.end() &&
      running->task.at == channel.pending().front().at)
    running->end = order.now(&channel);
}

void HostOrder::channelReset(const Channel &channel) {
  queues.erase(channel.port);
}

void HostOrder::tctTaken(const Channel &channel) {
  if (auto queue = queues.find(channel.port); queue != queues.end())
    queue->second.lastWait = watch.instruction;
}

void HostOrder::descriptorWritten(Coord tile, uint32_t number,
                                  const BufferDescriptor &before) {
  if (sameTransfer(before, watch.array->fabric.descriptor(tile, number)))
    return;
  for (auto each = queues.lower_bound({tile});
       each != queues.end() && each->first.tile == tile; ++each) {
    dropKnown(each->second);
    auto user =
        std::ranges::find_if(each->second.tasks, [&](const Started &started) {
          return (started.task.descriptors >> number & 1) != 0;
        });
    if (user == each->second.tasks.end())
      continue;
    if (Finding *finding = watch.report(
            Rule::DescriptorRewritten, cat(each->first), watch.instruction,
            cat("this rewrites descriptor ", number, " of tile ", tile,
                " while a task of ",
                watch.configuration().nameOfPort(each->first),
                " may still need it")))
      finding->note(user->task.at, "the task starts here, and no wait shows "
                                   "that it has finished");
  }
}

void HostOrder::sequenceEnded() {
  for (auto &[port, queue] : queues) {
    dropKnown(queue);
    if (port.sends() || port.tile.row != 0 || queue.tasks.empty() ||
        !HostAddress::argumentOf(queue.tasks.front().address))
      continue;
    const Started &first = queue.tasks.front();
    std::string name = watch.configuration().nameOfPort(port);
    Finding *finding =
        watch.report(Rule::ResultNotAwaited, cat(port), first.task.at,
                     cat("nothing waits for this transfer from ", name, ", so ",
                         watch.nameOf(Spot{std::nullopt, first.address}),
                         first.end ? " may be" : " is",
                         " incomplete when the sequence ends"));
    if (finding && queue.lastWait)
      finding->note(queue.lastWait,
                    cat("the last wait for ", name,
                        " takes the token of an earlier transfer"));
  }
}

} // namespace tileproof
