#include "Analysis/Hangs/Causes.h"

#include "Analysis/Hangs/Amounts.h"
#include "Analysis/Hangs/WaitNotes.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

/// How many more objects to try, when looking for the amount that is needed.
constexpr unsigned mostFeeds = 1U << 14;

/// What follows a load is about another configuration.
template <typename Action, typename Test>
std::optional<OpId> later(const Array &array, Test test) {
  for (const Instruction &instruction : array.unfinished()) {
    if (std::holds_alternative<Load>(instruction.action))
      break;
    if (const auto *action = std::get_if<Action>(&instruction.action);
        action && test(*action))
      return instruction.at;
  }
  return std::nullopt;
}

/// Feeds an idle channel one receiver's worth at a time, and gives the words
/// that it has sent in all when the host's TCT comes.
std::optional<uint64_t> wordsNeeded(Array &array, Channel &channel) {
  for (unsigned i = 0;
       i < mostFeeds && array.awaited() && channel.source->path &&
       channel.state() == Channel::State::Idle;
       ++i) {
    uint64_t words = 0;
    for (const StreamSink *sink : channel.source->path->sinks)
      words = std::max(words, sink->open ? sink->open->remaining() : 0);
    if (words == 0)
      break;
    channel.improvise(words);
    array.settle();
    if (array.awaited()->tcts > 0)
      return channel.moved();
  }
  return std::nullopt;
}

Cause hostChannelIdle(Array &array, Channel &channel) {
  const Configuration &configuration = array.fabric.configuration;
  const PayloadInfo &payload = configuration.payloadOf(channel.port);
  std::string name = configuration.nameOfPort(channel.port);
  std::string side = cat(channel.source ? "into " : "out of ", name);
  std::optional<OpId> next = laterPush(array, channel.port);
  Cause cause = {channel.source ? Rule::FifoStarved : Rule::FifoNotDrained};
  cause.isHosts = true;
  if (channel.pushes > 0) {
    uint64_t moved = channel.moved();
    Note note = {
        channel.lastTask->at,
        channel.pushes == 1
            ? cat("this is the only transfer ", side)
            : cat("this is the last of ", channel.pushes, " transfers ", side)};
    std::optional<uint64_t> needed;
    if (channel.source)
      needed = wordsNeeded(array, channel);
    Unit unit = Unit::elements(payload, {moved, needed.value_or(0)});
    note.message += cat(
        next ? " so far: " : ": ",
        needed ? cat(unit.count(moved), " of the ", unit(*needed), " needed")
               : cat(unit(moved), ", which is too few"));
    cause.notes.push_back(note);
    if (needed && moved > 0 && payload.elementBytes == unit.bytes)
      cause.shortfall = {note.at, static_cast<int64_t>(unit.count(moved)),
                         static_cast<int64_t>(unit.count(*needed))};
    if (channel.sink)
      cause.summary = cat("too little is taken ", side);
  } else if (!next) {
    cause.summary =
        cat("nothing ", channel.source ? "fills " : "drains ", name);
    cause.notes.push_back(
        {payload.at, cat("the sequence has no transfer ", side)});
  }
  if (next) {
    cause.rule = Rule::WaitTooEarly;
    cause.summary = cat("that takes a transfer ", side, " which comes later");
    cause.notes.push_back(
        {*next, cat("this transfer ", side, " starts only after the wait")});
  }
  return cause;
}

Cause tileChannelIdle(const Array &array, const Channel &channel) {
  const Configuration &configuration = array.fabric.configuration;
  std::string name = nameOf(configuration, channel);
  if (std::optional<OpId> next = laterPush(array, channel.port))
    return {Rule::WaitTooEarly,
            cat(name, " is started too late"),
            {{*next, "this task starts only after the wait"}}};
  if (!channel.lastTask) {
    OpId at = configuration.payloadOf(channel.port).at;
    for (const Route &route : array.fabric.streams.wiring().routes)
      if (!at &&
          (route.source == channel.port ||
           std::ranges::count(route.sinks, channel.port, &Route::Sink::port)))
        at = route.at;
    return {Rule::DmaFinished,
            cat("nothing starts ", name),
            {{at, cat("this stream needs ", name, ", which has no task")}}};
  }
  const Task &task = *channel.lastTask;
  std::vector<const BufferDescriptor *> chain = channel.lastChain();
  Cause cause = {Rule::DmaFinished, cat(name, " has run out of BDs")};
  cause.notes.push_back(
      {task.at, cat("this runs a chain of ", counted(chain.size(), "BD"),
                    task.runs == 1 ? " once" : cat(" ", task.runs, " times"))});
  if (!chain.empty() && chain.back()->at != task.at)
    cause.notes.push_back({chain.back()->at, "the chain ends after this BD"});
  return cause;
}

Cause coreDone(const Core &core) {
  std::string name = cat("core ", core.outline.tile);
  if (core.state() == Core::State::Spinning)
    return {Rule::CoreFinished,
            name + " no longer synchronises",
            {{core.outline.at, "this core is in an endless loop that acquires "
                               "and releases nothing"}},
            /*shortfall=*/{},
            &core};
  return {Rule::CoreFinished,
          name + " has finished",
          {{core.outline.at, "nothing restarts this core's program"},
           {core.site().at, "it has ended here"}},
          /*shortfall=*/{},
          &core};
}

Cause poolUnserved(const Array &array, const Pool &pool, bool lacksRoom) {
  const Configuration &configuration = array.fabric.configuration;
  const std::string &name = pool.fifo.name;
  for (const Core &core : array.cores.each())
    for (const Site &site : core.outline.sites)
      if (site.kind == Site::AcquireObjects)
        if (const FifoEnd &end = configuration.fifoEnds[site.fifoEnd];
            &configuration.pools[end.pool] == &pool &&
            end.produces != lacksRoom)
          return {Rule::FifoNotReleased,
                  cat("core ", core.outline.tile, " does not release ",
                      end.fifo.name),
                  {{site.at,
                    cat("core ", core.outline.tile, " acquires ", end.fifo.name,
                        " here, and has no release of it ahead")}},
                  /*shortfall=*/{},
                  &core};
  return {lacksRoom ? Rule::FifoNotDrained : Rule::FifoStarved,
          cat("nothing ", lacksRoom ? "drains " : "fills ", name),
          {{pool.fifo.at,
            cat("no core or link ", lacksRoom ? "consumes " : "produces ", name,
                " on tile ", pool.tile)}}};
}

Cause lockUnserved(const Array &array, LockId lock) {
  const Configuration &configuration = array.fabric.configuration;
  auto info = configuration.locks.find(lock);
  if (const Pool *pool = poolOfLock(configuration, lock))
    return poolUnserved(array, *pool, info->second.countsFree);
  std::string name = configuration.nameOfLock(lock);
  if (std::optional<OpId> set =
          later<SetLock>(array, [&](auto &each) { return each.lock == lock; }))
    return {Rule::WaitTooEarly,
            name + " is set too late",
            {{*set, "the host sets the lock only after the wait"}}};
  Cause cause = {Rule::LockStarved, "nothing is left to release " + name};
  if (info != configuration.locks.end())
    cause.notes.push_back(
        {info->second.at, cat("the lock starts at ", info->second.initial)});
  return cause;
}

Cause streamUnserved(const Array &array, const Agent &agent, const Wait &wait) {
  const Configuration &configuration = array.fabric.configuration;
  const Channel *channel = asChannel(&agent);
  Cause cause = {Rule::StreamUnrouted};
  if (wait.kind == Wait::Route && wait.source->header)
    cause.summary = cat("no route takes packet ", wait.source->header->id,
                        " from ", wait.source->port,
                        wait.source->headerInData
                            ? ", which adds no header and so sends its first "
                              "word of data as one"
                            : "");
  else if (wait.kind == Wait::Route)
    cause.summary = cat("no route leads from ", wait.source->port);
  else if (wait.kind == Wait::Words && wait.sink->sources.empty())
    cause.summary = cat("no route leads to ", wait.sink->port);
  else if (wait.kind == Wait::Words)
    cause = {Rule::FifoStarved,
             cat("nothing sends from ", wait.sink->sources.front()->port)};
  else
    cause = {Rule::FifoNotDrained, cat("nothing reads ", wait.sink->port)};
  if (channel)
    cause.notes.push_back(
        {channel->current().at,
         cat(nameOf(configuration, agent), " is stuck in this transfer")});
  // A sender with no route is the likely other half of a receiver with none.
  if (wait.kind == Wait::Words && wait.sink->sources.empty())
    for (const auto &[port, other] : array.channels())
      if (other->source && other->source->paths.empty() &&
          other->state() == Channel::State::Moving) {
        cause.notes.push_back({other->current().at,
                               cat("no route leads from ", port, " either")});
        break;
      }
  return cause;
}

Cause disabled(const Array &array, const Agent &agent) {
  const Core *core = asCore(&agent);
  std::string name = nameOf(array.fabric.configuration, agent);
  return {core ? Rule::CoreFinished : Rule::DmaFinished,
          name + " is not enabled",
          {{core ? core->outline.at : asChannel(&agent)->pending().front().at,
            core ? "a reset does not start a core that has finished: set the "
                   "enable bit of its control register"
                 : "this task waits for the channel's control register to let "
                   "it run"}}};
}

} // namespace

std::optional<OpId> laterPush(const Array &array, const Port &channel) {
  return later<Push>(array,
                     [&](const Push &push) { return push.channel == channel; });
}

std::optional<Cause> causeInRequest(const Array &array, const Agent &agent) {
  const Core *core = asCore(&agent);
  if (!core || !core->refused() || core->site().kind != Site::AcquireObjects)
    return std::nullopt;
  const Configuration &configuration = array.fabric.configuration;
  const FifoEnd &end = configuration.fifoEnds[core->site().fifoEnd];
  const Pool &pool = configuration.pools[end.pool];
  if (core->site().count <= pool.buffers.size())
    return std::nullopt;
  return Cause{
      Rule::AcquireExceedsPool,
      cat("core ", core->outline.tile, " acquires ",
          counted(core->site().count, "object"), " of ", end.fifo.name,
          ", which has ", pool.buffers.size()),
      {{pool.fifo.at, cat(end.fifo.name, " has ", describeSize(pool))}}};
}

Cause causeAtEnd(Array &array, const Agent &agent) {
  Wait wait = Waits(array).waitOf(agent);
  if (wait.kind == Wait::Lock)
    return lockUnserved(array, wait.lock.lock);
  if (wait.kind == Wait::Memory) {
    if (auto write = later<WriteMemory>(array, [](auto &) { return true; }))
      return {Rule::WaitTooEarly,
              "a core polls memory that is written too late",
              {{*write, "the host writes memory only after the wait"}}};
    return {Rule::CoreFinished, "a core polls memory that nothing changes"};
  }
  if (wait.kind == Wait::Disabled)
    return disabled(array, agent);
  if (wait.kind != Wait::Done)
    return streamUnserved(array, agent, wait);
  if (const Core *core = asCore(&agent))
    return coreDone(*core);
  Channel &channel = array.channel(asChannel(&agent)->port);
  if (const Agent *pusher =
          channel.lastTask ? channel.lastTask->pusher : nullptr;
      pusher && asCore(pusher)->state() == Core::State::Finished)
    return coreDone(*asCore(pusher));
  return array.fabric.device.kindOf(channel.port.tile) == TileKind::Shim
             ? hostChannelIdle(array, channel)
             : tileChannelIdle(array, channel);
}

Cause causeInCycle(const Array &array, std::span<const Agent *const> cycle) {
  const Configuration &configuration = array.fabric.configuration;
  std::vector<std::string> cores;
  std::vector<std::string> all;
  for (const Agent *agent : cycle) {
    all.push_back(nameOf(configuration, *agent));
    if (asCore(agent))
      cores.push_back(all.back());
  }
  if (cores.size() == 1)
    return {Rule::WaitCycle,
            cores.front() +
                " waits for something that needs it to go on first"};
  std::vector<std::string> &named = cores.empty() ? all : cores;
  if (constexpr size_t most = 3; named.size() > most + 1) {
    size_t others = named.size() - most;
    named.resize(most);
    named.push_back(counted(others, "other"));
  }
  return {Rule::WaitCycle, listed(named) + " wait for each other"};
}

} // namespace tileproof
