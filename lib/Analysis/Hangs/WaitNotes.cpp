#include "Analysis/Hangs/WaitNotes.h"

#include "Analysis/Hangs/Amounts.h"
#include "Support/Wording.h"

#include <set>

namespace tileproof {
namespace {

std::string lockCondition(const Array &array, const LockUse &use) {
  const Fabric &fabric = array.fabric;
  return cat(fabric.configuration.nameOfLock(use.lock), " to be ",
             use.action == LockAction::AcquireAtLeast ? "at least " : "",
             use.value, "; it is ", fabric.locks.valueOf(use.lock));
}

/// " has made 8 of @out, and", for a core that has made anything.
std::string madeSoFar(const Array &array, const Core &core) {
  const Configuration &configuration = array.fabric.configuration;
  std::set<uint32_t> ends;
  std::vector<std::string> made;
  for (const Site &site : core.outline.sites)
    if (site.kind == Site::ReleaseObjects && ends.insert(site.fifoEnd).second &&
        configuration.fifoEnds[site.fifoEnd].produces)
      if (uint64_t count = array.cores.holding(site.fifoEnd).released)
        made.push_back(
            cat(count, " of ", configuration.fifoEnds[site.fifoEnd].fifo.name));
  return made.empty() ? "" : cat(" has made ", listed(made), ", and");
}

const Arbiter &busyArbiter(const Array &array, const Wait &wait) {
  return array.fabric.streams.wiring().arbiters[*wait.source->busyArbiter];
}

std::string streamCondition(const Array &array, const Wait &wait) {
  const Configuration &configuration = array.fabric.configuration;
  if (wait.kind == Wait::Words)
    return cat("data at ", configuration.nameOfPort(wait.sink->port));
  if (wait.kind == Wait::Room)
    return cat("room at ", configuration.nameOfPort(wait.sink->port));
  if (wait.kind == Wait::Arbiter)
    return busyArbiter(array, wait).name;
  return "a route";
}

Note noteOnCore(const Array &array, const Core &core, const Wait &wait) {
  const Configuration &configuration = array.fabric.configuration;
  const Site &site = core.site();
  std::string what;
  if (site.kind == Site::AcquireObjects) {
    const FifoEnd &end = configuration.fifoEnds[site.fifoEnd];
    const Holding &holding = array.cores.holding(site.fifoEnd);
    what = end.produces
               ? cat("room in ", end.fifo.name)
               : cat("its ", ordinal(holding.taken + site.count - holding.held),
                     " object of ", end.fifo.name);
  } else if (wait.kind == Wait::Lock) {
    what = lockCondition(array, wait.lock);
  } else if (wait.kind == Wait::Queue) {
    what = cat("room in the queue of ", core.awaitedQueue()->port);
  } else if (wait.kind == Wait::Memory) {
    what = "memory to change";
  } else {
    what = streamCondition(array, wait);
  }
  return {site.at, cat("core ", core.outline.tile, madeSoFar(array, core),
                       " is waiting here for ", what)};
}

std::optional<Note> noteOnChannel(const Array &array, const Channel &channel,
                                  const Wait &wait) {
  const Configuration &configuration = array.fabric.configuration;
  const BufferDescriptor &descriptor = channel.current();
  std::string name = nameOf(configuration, channel);
  if (wait.kind == Wait::Lock) {
    const Pool *pool = poolOfLock(configuration, wait.lock.lock);
    if (!pool)
      return Note{
          descriptor.acquireAt ? descriptor.acquireAt : descriptor.at,
          cat(name, " is waiting here for ", lockCondition(array, wait.lock))};
    if (channel.sink)
      return Note{pool->fifo.at, cat(pool->fifo.name, " is full: it has ",
                                     describeSize(*pool))};
  } else if (wait.kind == Wait::Arbiter) {
    uint32_t arbiter = *wait.source->busyArbiter;
    return Note{busyArbiter(array, wait).at,
                cat(name, " is waiting for ", streamCondition(array, wait),
                    ", which an unfinished packet from ",
                    configuration.nameOfPort(
                        array.fabric.streams.holderOf(arbiter)->port),
                    " holds")};
  } else if (wait.kind == Wait::Words &&
             channel.remaining() < descriptor.length &&
             std::ranges::none_of(wait.sink->sources,
                                  &StreamSource::fullSink) &&
             configuration.device->kindOf(channel.port.tile) !=
                 TileKind::Shim) {
    uint64_t got = descriptor.length - channel.remaining();
    Unit unit = Unit::elements(configuration.payloadOf(channel.port),
                               {got, descriptor.length});
    return Note{descriptor.at,
                cat(name, " has ", unit.count(got), " of the ",
                    unit(descriptor.length), " that it passes on together")};
  }
  return std::nullopt;
}

/// Where agents other than `waiter` acquire a lock, once for each.
std::vector<Interference> otherTakers(const Array &array, const Agent &waiter,
                                      LockId lock) {
  const Configuration &configuration = array.fabric.configuration;
  std::vector<Interference> takers;
  auto add = [&](const Agent &taker, OpId at) {
    if (&taker != &waiter)
      takers.push_back(
          {&taker,
           {at, cat(nameOf(configuration, taker), " also acquires ",
                    configuration.nameOfLock(lock), " here")}});
  };
  for (const auto &[port, channel] : array.channels())
    for (const BufferDescriptor *bd : channel->lastChain())
      if (bd->acquire && lockOfDma(array.fabric.device, port.tile,
                                   bd->acquire->lock) == lock) {
        add(*channel, bd->acquireAt ? bd->acquireAt : bd->at);
        break;
      }
  for (const Core &core : array.cores.each())
    for (const Site &site : core.outline.sites)
      if (site.kind == Site::UseLock && site.lock == lock &&
          site.action != LockAction::Release) {
        add(core, site.at);
        break;
      }
  return takers;
}

} // namespace

std::string nameOf(const Configuration &configuration, const Agent &agent) {
  if (const Core *core = asCore(&agent))
    return cat("core ", core->outline.tile);
  if (agent.kind == Agent::Controller)
    return cat("the control port of tile ",
               static_cast<const ControlPort &>(agent).sink.port.tile);
  const Port &port = asChannel(&agent)->port;
  const std::string &payload = configuration.payloadOf(port).name;
  return payload.empty() ? cat(port) : cat(payload, " on tile ", port.tile);
}

const Pool *poolOfLock(const Configuration &configuration, LockId lock) {
  auto info = configuration.locks.find(lock);
  return info == configuration.locks.end() || !info->second.pool
             ? nullptr
             : &configuration.pools[*info->second.pool];
}

std::string describeSize(const Pool &pool) {
  std::string size =
      cat(counted(pool.buffers.size(), "object"), " on tile ", pool.tile);
  if (pool.overriddenDepth)
    size += cat(", not ", *pool.overriddenDepth,
                ": a single depth becomes a core's largest acquire plus one");
  return size;
}

std::optional<Note> noteOnWait(const Array &array, const Agent &agent,
                               const Wait &wait) {
  if (wait.kind == Wait::Nothing || wait.kind == Wait::Done ||
      wait.kind == Wait::Stopped || wait.kind == Wait::Disabled ||
      agent.kind == Agent::Controller)
    return std::nullopt;
  if (const Core *core = asCore(&agent))
    return noteOnCore(array, *core, wait);
  return noteOnChannel(array, *asChannel(&agent), wait);
}

std::vector<Interference>
interferencesWith(const Array &array, const Agent &agent, const Wait &wait) {
  const Configuration &configuration = array.fabric.configuration;
  std::vector<Interference> all;
  // Both sides of a lock that does not count acquire it, as they should.
  if (wait.kind == Wait::Lock && !poolOfLock(configuration, wait.lock.lock) &&
      array.fabric.device.architecture->countingLocks)
    all = otherTakers(array, agent, wait.lock.lock);
  if (const Channel *channel = asChannel(&agent))
    for (const Overwrite &write : channel->overwrites)
      all.push_back(
          {nullptr,
           {write.by, cat("this overwrites BD ", write.number, ", which ",
                          nameOf(configuration, agent), " runs")}});
  return all;
}

} // namespace tileproof
