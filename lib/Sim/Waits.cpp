#include "Sim/Waits.h"

#include <set>

namespace tileproof {
namespace {

Wait waitToSend(const StreamSource &source) {
  if (source.headerUnknown)
    return {Wait::Stopped};
  if (source.fullSink)
    return {.kind = Wait::Room, .sink = source.fullSink, .source = &source};
  return {.kind = source.busyArbiter ? Wait::Arbiter : Wait::Route,
          .source = &source};
}

Wait waitOfChannel(const Channel &channel) {
  if (!channel.isEnabled() && !channel.pending().empty())
    return {Wait::Disabled};
  switch (channel.state()) {
  case Channel::State::Idle:
    return {Wait::Done};
  case Channel::State::Choosing:
    return {.kind = Wait::Words, .sink = channel.sink};
  case Channel::State::Loading:
    return {};
  case Channel::State::Acquiring:
    return {Wait::Lock, *channel.current().acquire};
  case Channel::State::Moving:
    return channel.source ? waitToSend(*channel.source)
                          : Wait{.kind = Wait::Words, .sink = channel.sink};
  case Channel::State::Halted:
    return {Wait::Stopped};
  }
  return {};
}

Wait waitOfCore(const Core &core, Streams &streams) {
  if (core.state() != Core::State::Finished &&
      (!core.isEnabled() || core.inReset))
    return {Wait::Disabled};
  switch (core.state()) {
  case Core::State::Running:
  case Core::State::Batched:
    return {};
  case Core::State::Requesting:
    if (core.refused())
      return {Wait::Lock, *core.refused()};
    if (core.awaitedQueue())
      return {Wait::Queue};
    if (core.site().port.sends())
      return waitToSend(streams.sourceAt(core.site().port));
    return {.kind = Wait::Words, .sink = &streams.sinkAt(core.site().port)};
  case Core::State::Polling:
    return {Wait::Memory};
  case Core::State::Spinning:
  case Core::State::Finished:
    return {Wait::Done};
  case Core::State::Failed:
    return {Wait::Stopped};
  }
  return {};
}

/// A wait for an exact value can also be ended by one who lowers the lock.
bool helps(LockAction action, const LockUse &wanted) {
  return action == LockAction::Release ||
         (action == LockAction::AcquireAtLeast &&
          wanted.action == LockAction::Acquire);
}

} // namespace

Wait Waits::waitOf(const Agent &agent) const {
  if (agent.queued)
    return {};
  if (agent.kind == Agent::Controller) {
    const auto &control = static_cast<const ControlPort &>(agent);
    return control.isReplying()
               ? waitToSend(control.source)
               : Wait{.kind = Wait::Words, .sink = &control.sink};
  }
  return agent.kind == Agent::DmaChannel
             ? waitOfChannel(static_cast<const Channel &>(agent))
             : waitOfCore(static_cast<const Core &>(agent),
                          array.fabric.streams);
}

std::vector<const Agent *> Waits::agents() const {
  std::vector<const Agent *> all;
  for (const Core &core : array.cores.each())
    all.push_back(&core);
  for (const auto &[port, channel] : array.channels())
    all.push_back(channel.get());
  for (const auto &[tile, control] : array.controlPorts())
    all.push_back(&control);
  return all;
}

bool Waits::siteSupplies(const Site &site, const LockUse &wanted) const {
  if (site.kind == Site::UseLock)
    return site.lock.value_or(wanted.lock) == wanted.lock &&
           helps(site.action, wanted);
  if (site.kind != Site::ReleaseObjects)
    return false;
  const FifoEnd &end = array.fabric.configuration.fifoEnds[site.fifoEnd];
  return std::ranges::find(end.gives, wanted.lock) != end.gives.end();
}

const std::vector<bool> &Waits::sitesAhead(const Core &core) {
  auto [future, fresh] = futureSites.try_emplace(&core);
  if (fresh) {
    future->second = core.outline.sitesAfter(core.lastSite());
    if ((core.queued || core.awaitedQueue()) && core.lastSite())
      future->second[*core.lastSite()] = true;
  }
  return future->second;
}

const Core *Waits::pusherOf(const Channel &channel, bool fromStart) {
  const Core *core = array.cores.find(channel.port.tile);
  if (!core || (!fromStart && waitOf(*core).kind == Wait::Done))
    return nullptr;
  auto pushes = [&](const Site &site) {
    if (site.kind != Site::ReleaseObjects)
      return site.kind == Site::PushTask && site.port == channel.port;
    return std::ranges::count(
               array.fabric.configuration.fifoEnds[site.fifoEnd].pushes,
               channel.port, &Push::channel) > 0;
  };
  for (size_t i = 0; i < core->outline.sites.size(); ++i)
    if (pushes(core->outline.sites[i]) && (fromStart || sitesAhead(*core)[i]))
      return core;
  return nullptr;
}

bool Waits::maySupply(const Agent &agent, const LockUse &wanted,
                      bool fromStart) {
  const TargetModel &device = array.fabric.device;
  Coord owner = device.tileAt(wanted.lock / lockIdsPerTile);
  if (agent.kind == Agent::Controller)
    return static_cast<const ControlPort &>(agent).sink.port.tile == owner;
  if (agent.kind == Agent::DmaChannel) {
    const auto &channel = static_cast<const Channel &>(agent);
    Coord tile = channel.port.tile;
    if (!device.dmaWindow(tile, owner))
      return false;
    if (channel.state() == Channel::State::Halted)
      return true;
    // The running descriptor is a copy, which the host may have left behind.
    const std::optional<LockUse> &own = channel.current().release;
    if (own && own->lock == wanted.lock &&
        (fromStart || channel.state() != Channel::State::Idle))
      return true;
    auto uses = [&](const std::optional<LockUse> &use) {
      return use && helps(use->action, wanted) &&
             lockOfDma(device, tile, use->lock) == wanted.lock;
    };
    std::vector<const BufferDescriptor *> chain =
        fromStart ? channel.lastChain() : channel.upcoming();
    // A core may push any BD of its tile.
    if (pusherOf(channel, fromStart))
      for (const BufferDescriptor &each :
           array.fabric.descriptors[device.indexOf(tile)])
        chain.push_back(&each);
    return std::ranges::any_of(chain, [&](const BufferDescriptor *each) {
      return uses(each->release) || uses(each->acquire);
    });
  }

  const auto &core = static_cast<const Core &>(agent);
  if (!device.coreReaches(core.outline.tile, owner))
    return false;
  // A kernel that could not be followed may release any lock within reach.
  if (core.state() == Core::State::Failed)
    return true;
  if (!fromStart && waitOf(core).kind == Wait::Done)
    return false;
  const std::vector<bool> &ahead = sitesAhead(core);
  for (size_t i = 0; i < core.outline.sites.size(); ++i)
    if ((fromStart || ahead[i]) && siteSupplies(core.outline.sites[i], wanted))
      return true;
  return false;
}

std::vector<const Agent *> Waits::everSupply(const LockUse &wanted) {
  std::vector<const Agent *> all = agents();
  std::erase_if(all, [&](const Agent *each) {
    return !maySupply(*each, wanted, /*fromStart=*/true);
  });
  return all;
}

/// Empty unless the agent is a core that waits for its cascade.
static std::optional<Coord> tileOfCascade(const Agent &agent,
                                          const Wait &wait) {
  if (agent.kind != Agent::ProcessorCore || (!wait.sink && !wait.source))
    return std::nullopt;
  const Port &port = wait.sink ? wait.sink->port : wait.source->port;
  return port.kind == Port::Cascade ? std::optional(port.tile) : std::nullopt;
}

std::vector<const Agent *> Waits::suppliersOf(const Agent &agent) {
  Wait wait = waitOf(agent);
  std::vector<const Agent *> suppliers;
  auto addOwner = [&](const Agent *owner, const Port &port) {
    if (owner)
      return suppliers.push_back(owner);
    // The port of a core that failed may be used by a kernel.
    for (const Core &core : array.cores.each())
      if (core.outline.tile == port.tile && core.state() == Core::State::Failed)
        suppliers.push_back(&core);
  };
  // Such a core may also use a cascade that the design does not set up.
  if (std::optional<Coord> tile = tileOfCascade(agent, wait))
    for (const Core &core : array.cores.each())
      if (core.outline.unsupported && distance(core.outline.tile, *tile) == 1)
        suppliers.push_back(&core);
  switch (wait.kind) {
  case Wait::Lock:
    for (const Agent *each : agents())
      if (maySupply(*each, wait.lock, /*fromStart=*/false))
        suppliers.push_back(each);
    break;
  case Wait::Words:
    for (const StreamSource *source : wait.sink->sources)
      addOwner(source->owner, source->port);
    break;
  case Wait::Room:
    addOwner(wait.sink->owner, wait.sink->port);
    break;
  case Wait::Arbiter:
    suppliers.push_back(
        array.fabric.streams.holderOf(*wait.source->busyArbiter)->owner);
    break;
  case Wait::Queue:
    suppliers.push_back(static_cast<const Core &>(agent).awaitedQueue());
    break;
  case Wait::Done:
    if (agent.kind == Agent::DmaChannel)
      if (const Core *core = pusherOf(static_cast<const Channel &>(agent),
                                      /*fromStart=*/false))
        suppliers.push_back(core);
    break;
  case Wait::Memory:
    for (const Agent *each : agents())
      if (Wait::Kind kind = waitOf(*each).kind;
          kind == Wait::Nothing || kind == Wait::Stopped)
        suppliers.push_back(each);
    break;
  default:
    break;
  }
  return suppliers;
}

Liveness Waits::livenessOfAny() const {
  Liveness liveness = Liveness::Never;
  for (const Agent *agent : agents()) {
    Wait::Kind kind = waitOf(*agent).kind;
    if (kind == Wait::Nothing)
      return Liveness::MayProceed;
    if (kind == Wait::Stopped)
      liveness = Liveness::Unknown;
  }
  return liveness;
}

Liveness Waits::livenessOf(const Agent &agent) {
  // A control packet that is still on its way may start any channel.
  for (const auto &[tile, control] : array.controlPorts())
    if (&control != &agent && agent.kind != Agent::Controller &&
        livenessOf(control) == Liveness::MayProceed)
      return Liveness::MayProceed;
  Liveness liveness = Liveness::Never;
  std::set<const Agent *> seen = {&agent};
  std::vector<const Agent *> pending = {&agent};
  while (!pending.empty()) {
    const Agent *next = pending.back();
    pending.pop_back();
    Wait::Kind kind = waitOf(*next).kind;
    if (kind == Wait::Nothing)
      return Liveness::MayProceed;
    if (kind == Wait::Stopped)
      liveness = Liveness::Unknown;
    for (const Agent *supplier : suppliersOf(*next))
      if (seen.insert(supplier).second)
        pending.push_back(supplier);
  }
  return liveness;
}

} // namespace tileproof
