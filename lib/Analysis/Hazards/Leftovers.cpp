#include "Analysis/Hazards/Leftovers.h"

#include "Analysis/Hangs/Amounts.h"
#include "Support/Wording.h"

namespace tileproof {

void Leftovers::loaded(Array &array) {
  buffers.assign(array.fabric.configuration.buffers.size(), {});
  idleAcquires.assign(array.fabric.configuration.fifoEnds.size(), nullptr);
  agents.clear();
  amounts.clear();
  oldTasks.clear();
}

void Leftovers::taskFinished(const Channel &channel) {
  if (auto old = oldTasks.find(&channel);
      old != oldTasks.end() && --old->second == 0)
    oldTasks.erase(old);
}

void Leftovers::channelReset(const Channel &channel) {
  oldTasks.erase(&channel);
}

void Leftovers::transferBegan(const Channel &channel) {
  if (!channel.source || !channel.source->path)
    return;
  std::optional<uint32_t> buffer = channel.current().buffer;
  Origin origin = buffer ? buffers[*buffer].origin : nullptr;
  if (channel.port.tile.row == 0 && channel.pending().front().words)
    origin = &channel;
  originOf(channel) = origin;
  for (const StreamSink *sink : channel.source->path->sinks)
    if (sink->owner)
      originOf(*sink->owner) = origin;
  if (buffer)
    buffers[*buffer].isUnread = false;
  if (!oldTasks.empty())
    spoilIfOld(channel);
}

void Leftovers::spoilIfOld(const Channel &channel) {
  if (oldTasks.contains(&channel))
    if (Suspicion *suspicion = suspicionOf(&channel))
      Witnesses::spoil(*suspicion, witnesses.activities.of(channel), 0,
                       UINT64_MAX);
}

void Leftovers::transferEnded(const Channel &channel) {
  if (std::optional<uint32_t> buffer = channel.current().buffer;
      buffer && channel.sink)
    buffers[*buffer] = {originOf(channel), true};
}

void Leftovers::arrived(const Core &core) {
  const Site &site = core.site();
  if (site.kind == Site::AcquireObjects && site.count > 0 &&
      watch.array->cores.holding(site.fifoEnd).held >= site.count)
    idleAcquires[site.fifoEnd] = &site;
}

void Leftovers::accessed(const Core &core, const BufferAccess &access) {
  Held &held = buffers[access.buffer];
  Origin &own = originOf(core);
  if (access.access->use != Use::Write && held.origin)
    own = held.origin;
  if (access.access->use != Use::Read)
    held.origin = own;
  // A core's other buffers may hold a state that is meant to last.
  held.isUnread =
      access.access->use == Use::Write && watch.poolOf[access.buffer];
}

std::vector<Leftovers::Leftover> Leftovers::findAll() {
  std::vector<Leftover> all;
  for (auto [held, buffer] : llvm::zip(buffers, watch.configuration().buffers))
    if (held.origin && held.isUnread)
      all.push_back({held.origin, buffer.bytes / wordBytes,
                     Spot{buffer.tile, buffer.address}});
  for (const auto &[port, sink] : watch.array->fabric.streams.allSinks())
    if (sink.buffered > 0 && sink.owner && originOf(*sink.owner))
      all.push_back({.origin = originOf(*sink.owner),
                     .words = sink.buffered,
                     .sink = &sink});
  for (const auto &[port, channel] : watch.array->channels()) {
    Origin origin = originOf(*channel);
    if (!origin || channel->state() != Channel::State::Moving ||
        (channel->sink && port.tile.row == 0))
      continue;
    uint64_t words =
        channel->sink ? channel->movedInDescriptor() : channel->remaining();
    if (origin == channel.get()) {
      words = -channel->movedInTask();
      for (const Task &task : channel->pending())
        words += task.words.value_or(0);
    }
    if (words > 0)
      all.push_back(
          {.origin = origin, .words = words, .channel = channel.get()});
  }
  return all;
}

Suspicion *Leftovers::suspicionOf(Origin origin) {
  return witnesses.raise(Rule::InputLeftOver, cat(origin->port), [&] {
    const Configuration &configuration = watch.configuration();
    Finding finding(Rule::InputLeftOver, origin->lastTask->at,
                    cat("each dispatch sends more into ",
                        configuration.nameOfPort(origin->port),
                        " than the array uses, and the rest is taken for the "
                        "next one's input"));
    finding.severity = Severity::Error;
    finding.parts = {part::channel(origin->port)};
    return Suspicion{std::move(finding), std::nullopt, /*isConfirmed=*/false};
  });
}

void Leftovers::checkHeldObjects() {
  const Configuration &configuration = watch.configuration();
  for (const Core &core : watch.array->cores.each())
    for (const Site &site : core.outline.sites) {
      if (site.kind != Site::AcquireObjects ||
          idleAcquires[site.fifoEnd] != &site)
        continue;
      const FifoEnd &end = configuration.fifoEnds[site.fifoEnd];
      Origin origin =
          buffers[configuration.pools[end.pool].buffers.front()].origin;
      auto releases = [&](const Site &other) {
        return other.kind == Site::ReleaseObjects &&
               other.fifoEnd == site.fifoEnd;
      };
      if (end.produces || !amounts.contains(origin) ||
          llvm::any_of(core.outline.sites, releases))
        continue;
      if (Finding *finding = watch.report(
              Rule::ObjectReadAgain, cat(site.fifoEnd), site.at,
              cat("core ", core.outline.tile, " never releases ", end.fifo.name,
                  ", so this acquire gives it the same object each time, and "
                  "the rest of the input is never read"))) {
        finding->note(origin->lastTask->at, "the input is sent here");
        finding->parts = {part::channel(origin->port)};
      }
    }
}

void Leftovers::measure() {
  std::map<Origin, uint64_t> before = std::exchange(amounts, {});
  for (const Leftover &leftover : findAll())
    amounts[leftover.origin] += leftover.words;
  for (const auto &[port, channel] : watch.array->channels())
    if (auto earlier = before.find(channel.get());
        earlier != before.end() && amounts.contains(channel.get()) &&
        amounts[channel.get()] > earlier->second)
      if (Suspicion *suspicion = suspicionOf(channel.get());
          suspicion && !std::exchange(suspicion->isConfirmed, true))
        suspicion->finding.note(
            watch.configuration().payloadOf(port).at,
            cat("the dispatch before has left ",
                Unit::elements(watch.configuration().payloadOf(port),
                               {earlier->second})(earlier->second),
                " of it, or of what is made from it, in the array"));
  checkHeldObjects();
}

void Leftovers::spoil(Suspicion &suspicion, const Leftover &leftover) {
  if (leftover.sink)
    return witnesses.spoilBuffered(suspicion, *leftover.sink);
  const Channel *channel = leftover.channel;
  if (!channel) {
    uint64_t begin = watch.addressOf(leftover.spot);
    return witnesses.spoilMemory(suspicion, begin,
                                 begin + leftover.words * wordBytes);
  }
  Activity &activity = *witnesses.activities.of(*channel);
  if (channel->source)
    activity.spoilt.add(0, UINT64_MAX, suspicion.taint());
  else if (activity.pattern)
    forEachRun(*activity.pattern, 0, leftover.words,
               [&](uint64_t offset, uint64_t words, uint64_t) {
                 uint64_t begin = activity.begin + offset * wordBytes;
                 witnesses.spoilMemory(suspicion, begin,
                                       begin + words * wordBytes);
               });
  if (channel == leftover.origin)
    oldTasks[channel] = channel->pending().size();
}

void Leftovers::spoil() {
  if (!witnesses.isActive())
    return;
  for (const Leftover &leftover : findAll())
    if (Suspicion *suspicion = suspicionOf(leftover.origin))
      spoil(*suspicion, leftover);
}

} // namespace tileproof
