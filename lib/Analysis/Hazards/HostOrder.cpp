#include "Analysis/Hazards/HostOrder.h"

#include "Analysis/Hangs/Hang.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

auto wordsOf(const BufferDescriptor &each) {
  return std::tie(each.address, each.length, each.pattern);
}

auto controlsOf(const BufferDescriptor &each) {
  return std::tie(each.valid, each.iteration, each.acquire, each.release,
                  each.next, each.packet);
}

} // namespace

void HostOrder::loaded(Array &) { queues.clear(); }

void HostOrder::executing(const Instruction &) {
  if (!beginning)
    beginning = witnesses.timing.hostTime();
}

void HostOrder::dropKnown(Queue &queue) {
  // A host that never waits must not make this grow without end.
  constexpr size_t most = 64;
  std::deque<Started> &tasks = queue.tasks;
  while (!tasks.empty() && tasks.front().end &&
         (tasks.size() > most || order.hostKnows(*tasks.front().end)))
    tasks.pop_front();
}

HostOrder::Started *HostOrder::runningOn(const Channel &channel) {
  auto queue = queues.find(channel.port);
  if (queue == queues.end())
    return nullptr;
  auto running = std::ranges::find_if(
      queue->second.tasks, [](const Started &each) { return !each.end; });
  return running != queue->second.tasks.end() &&
                 running->task.at == channel.pending().front().at
             ? &*running
             : nullptr;
}

bool HostOrder::isOver(const Started &started) const {
  // An assumption: the least that a host takes to start another dispatch.
  constexpr double cyclesBetweenDispatches = 10'000;
  return started.dispatch < watch.dispatch && started.time.timed &&
         started.time.end <
             witnesses.timing.hostTime() +
                 cyclesBetweenDispatches * (watch.dispatch - started.dispatch);
}

HostBytes HostOrder::resultOf(const Channel &channel) const {
  HostBytes result;
  if (channel.port.sends() || channel.port.tile.row != 0)
    return result;
  const Task &task = channel.pending().back();
  for (const BufferDescriptor *each : channel.lastChain()) {
    if (!HostAddress::argumentOf(each->address) || each->length == 0)
      continue;
    uint64_t steps = std::min(task.runs, each->iteration.wrap) - 1;
    result.add(each->address,
               each->address + (steps * each->iteration.stride +
                                extentOf(each->pattern, each->length)) *
                                   wordBytes);
  }
  result.count = std::min(result.count, *task.words * wordBytes);
  return result;
}

void HostOrder::checkQueue(const Queue &queue, const Task &pushed) {
  if (queue.tasks.size() <= taskQueueDepth || !witnesses.demand())
    return;
  const Port &port = queue.channel->port;
  // There is room once this one has finished.
  const Started &oldest = queue.tasks[queue.tasks.size() - taskQueueDepth - 1];
  if (isOver(oldest))
    return;
  bool isRemote = needsLongDelay(oldest.time, witnesses.timing.hostTime());
  Finding *finding =
      watch.report(Rule::QueueOverflow, cat(port, isRemote), pushed.at,
                   cat(watch.configuration().nameOfPort(port), " may have ",
                       taskQueueDepth + 1,
                       " unfinished tasks here, and its queue holds only ",
                       taskQueueDepth, " behind the running one; if it is ",
                       isRemote ? "ten times as slow as expected" : "slow",
                       ", this task is dropped"));
  if (!finding)
    return;
  finding->note(oldest.task.at, "no wait shows that this task has finished");
  finding->parts = {part::channel(port)};
  if (isRemote)
    finding->severity = Severity::Remark;
}

void HostOrder::taskPushed(const Channel &channel) {
  const Task &task = channel.pending().back();
  if (!watch.instruction || !task.words || task.pusher || channel.takesTrace())
    return;
  order.now(&channel);
  Queue &queue = queues[channel.port];
  queue.channel = &channel;
  dropKnown(queue);
  checkQueue(queue, task);
  queue.tasks.push_back(
      {.task = task,
       .result = resultOf(channel),
       .startsAtOnce = queue.tasks.empty() && channel.pending().size() == 1,
       .time = {.since = witnesses.timing.hostTime()},
       .untimedCalls = witnesses.timing.untimedCalls(),
       .dispatch = watch.dispatch});
}

void HostOrder::taskFinished(const Channel &channel) {
  Started *running = runningOn(channel);
  if (!running)
    return;
  running->end = order.now(&channel);
  if (!witnesses.isActive())
    return;
  running->time.end = witnesses.timing.timeOf(&channel);
  running->time.timed =
      running->untimedCalls == witnesses.timing.untimedCalls();
}

void HostOrder::channelReset(const Channel &channel) {
  queues.erase(channel.port);
}

void HostOrder::tctTaken(const Channel &channel) {
  if (auto queue = queues.find(channel.port); queue != queues.end())
    queue->second.lastWait = watch.instruction;
}

void HostOrder::checkRewrite(const Queue &queue, Started &user, uint32_t number,
                             bool movesOtherWords) {
  const Channel &channel = *queue.channel;
  bool isTooEarly =
      !user.end && (&user != runningOn(channel) || channel.willLoad(number));
  if (!isTooEarly && user.startsAtOnce && user.task.runs == 1 &&
      user.task.firstDescriptor == number)
    return;
  if (!witnesses.demand() || isOver(user))
    return;
  auto describe = [&](Severity severity, std::string_view when) {
    Finding finding(Rule::DescriptorRewritten, watch.instruction,
                    cat("this rewrites BD ", number, " of tile ",
                        channel.port.tile, " ", when));
    finding.severity = severity;
    finding.note(
        user.task.at,
        "the task starts here, and no wait shows that it has finished");
    finding.parts = {part::channel(channel.port)};
    return finding;
  };
  std::string task =
      cat("a task of ", watch.configuration().nameOfPort(channel.port));
  if (isTooEarly) {
    Suspicion *suspicion =
        witnesses.raise(Rule::DescriptorRewritten, cat(channel.port), [&] {
          return Suspicion{describe(Severity::Error,
                                    cat("before ", task, " can have read it")),
                           Severity::Warning};
        });
    if (suspicion && movesOtherWords)
      user.rewritten[number] = suspicion;
    return;
  }
  // The channel has read it in this run, in which the host has paused.
  bool isRemote = needsLongDelay(user.time, witnesses.timing.hostTime());
  if (Finding *finding = watch.report(Rule::DescriptorRewritten,
                                      cat(channel.port, isRemote), {}, {}))
    *finding = describe(
        isRemote ? Severity::Remark : Severity::Warning,
        cat("while ", task, " may still need it",
            isRemote ? ", if that is ten times as slow as expected" : ""));
}

void HostOrder::descriptorWritten(Coord tile, uint32_t number,
                                  const BufferDescriptor &before) {
  const BufferDescriptor &after = watch.array->fabric.descriptor(tile, number);
  bool movesOtherWords = wordsOf(before) != wordsOf(after);
  if (!movesOtherWords && controlsOf(before) == controlsOf(after))
    return;
  for (auto each = queues.lower_bound({tile});
       each != queues.end() && each->first.tile == tile; ++each) {
    dropKnown(each->second);
    for (Started &user : each->second.tasks)
      if ((user.task.descriptors >> number & 1) != 0)
        checkRewrite(each->second, user, number, movesOtherWords);
  }
}

void HostOrder::spoilIfRewritten(const Channel &channel) {
  const Started *running = runningOn(channel);
  if (!running)
    return;
  if (auto found = running->rewritten.find(channel.currentNumber());
      found != running->rewritten.end())
    Witnesses::spoil(*found->second, witnesses.activities.of(channel), 0,
                     UINT64_MAX);
}

void HostOrder::checkResults(const Queue &queue) {
  const Channel &channel = *queue.channel;
  const Started *first = nullptr;
  HostBytes bytes;
  bool isRemote = true;
  for (const Started &each : queue.tasks) {
    if (each.result.count == 0 || each.dispatch < watch.dispatch)
      continue;
    WorkTime time = each.time;
    time.since = beginning.value_or(0);
    bool isLate = !needsLongDelay(time, witnesses.timing.hostTime());
    // Those that are sure to be complete are left out, unless all are.
    if (!first || (isLate && isRemote)) {
      first = &each;
      bytes = each.result;
      isRemote = !isLate;
    } else if (each.result.begin >= bytes.end ||
               each.result.end <= bytes.begin) {
      uint64_t count = bytes.count;
      bytes.add(each.result.begin, each.result.end);
      bytes.count = std::min(bytes.count, count + each.result.count);
    }
  }
  if (!first || !witnesses.demand())
    return;
  std::string name = watch.configuration().nameOfPort(channel.port);
  std::string what = watch.nameOf(bytes);
  std::string harm = cat("the host may read ", what, " too soon");
  if (!first->end)
    harm = cat("it never finishes, so the host gets ", what, " incomplete");
  else if (isRemote)
    harm += ", if it is ten times as slow as expected";
  Finding *finding = watch.report(
      Rule::ResultNotAwaited, cat(channel.port, isRemote), first->task.at,
      cat("nothing waits for this transfer from ", name,
          first->end ? ", so " : ", and ", harm));
  if (!finding)
    return;
  uint32_t argument = *HostAddress::argumentOf(bytes.begin);
  if (isRemote)
    finding->severity = Severity::Remark;
  else if (!watch.isResult(argument))
    finding->severity = Severity::Warning;
  finding->parts = {part::channel(channel.port), part::argument(argument)};
  if (!first->end)
    finding->notes = traceWaits(*watch.array, channel);
  if (queue.lastWait)
    finding->note(queue.lastWait, cat("the last wait for ", name,
                                      " takes the TCT of an earlier transfer"));
}

void HostOrder::describe(Snapshot &snapshot) {
  if (!snapshot.spansInstructions)
    return;
  for (auto &[port, queue] : queues) {
    snapshot.fixed(queue.channel, queue.tasks.size());
    for (Started &each : queue.tasks) {
      snapshot.fixed(each.task.descriptors, each.task.firstDescriptor,
                     each.task.runs, each.startsAtOnce, each.dispatch,
                     each.end.has_value());
      if (each.end)
        snapshot.time(each.end->place, each.end->time);
    }
  }
}

void HostOrder::sequenceEnded() {
  for (auto &[port, queue] : queues) {
    dropKnown(queue);
    checkResults(queue);
  }
  beginning.reset();
}

} // namespace tileproof
