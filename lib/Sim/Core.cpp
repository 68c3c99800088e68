#include "Sim/Core.h"

#include "Sim/Array.h"
#include "Sim/Parts.h"
#include "Support/Wording.h"

#include <utility>

namespace tileproof {
namespace {

/// A core that never waits must still let the others go on.
constexpr unsigned requestsPerTurn = 32;

struct UnsupportedProgram final : CoreProgram {
  Request resume(std::span<const Holding>) override { return {Request::fail}; }
};

std::unique_ptr<CoreProgram> startProgram(CoreExecutor &executor,
                                          const CoreOutline &outline,
                                          uint32_t index) {
  if (!outline.unsupported)
    return executor.start(index);
  auto program = std::make_unique<UnsupportedProgram>();
  program->failure = outline.unsupported;
  return program;
}

} // namespace

Core::Core(Cores &all, Fabric &fabric, uint32_t index)
    : Agent(fabric.scheduler, ProcessorCore,
            {fabric.configuration.cores[index].tile, Port::Core}),
      outline(fabric.configuration.cores[index]), all(all), fabric(fabric),
      index(index), program(startProgram(all.executor, outline, index)) {
  if (!fabric.configuration.coresCountObjects)
    shortfalls.resize(outline.sites.size());
  for (const Site &site : outline.sites)
    if (site.kind == Site::MoveWords)
      (site.port.sends() ? fabric.streams.sourceAt(site.port).owner
                         : fabric.streams.sinkAt(site.port).owner) = this;
}

void Core::restart() {
  std::erase(all.batch, this);
  std::erase(all.pollers, this);
  for (const Site &site : outline.sites) {
    if (site.kind == Site::AcquireObjects) {
      all.holdings[site.fifoEnd].setFirst(0);
      all.holdings[site.fifoEnd].held = 0;
    }
    if (site.kind == Site::MoveWords && !site.port.sends())
      fabric.streams.sinkAt(site.port).open = nullptr;
  }
  program = startProgram(all.executor, outline, index);
  now = State::Running;
  reached.reset();
  refusal.reset();
  fullQueue = nullptr;
  fabric.scheduler.wake(*this);
}

void Core::setEnabled(bool value) {
  enabled = value && now != State::Finished;
  if (enabled)
    fabric.scheduler.wake(*this);
}

void Core::fail(const Finding &why) {
  now = State::Failed;
  all.crashed |= why.severity == Severity::Error;
  fabric.faults.add(why);
}

void Core::reportAccesses() {
  for (const BufferAccess &access : program->accesses)
    fabric.observers.tell(&Observer::accessed, *this, access);
  program->accesses.clear();
}

void Core::acceptNoSite(Request next) {
  reportAccesses();
  if (next.site == Request::again) {
    now = State::Running;
    program->registers = fabric.registers;
    fabric.scheduler.wake(*this);
  } else if (next.site == Request::spin) {
    now = State::Spinning;
  } else {
    fail(*program->failure);
  }
}

void Core::accept(Request next) {
  fabric.steps += next.steps;
  if (reached && (site().kind == Site::Poll || site().kind == Site::Pause))
    fabric.observers.tell(&Observer::polled, this);
  if (next.site >= Request::again)
    return acceptNoSite(next);
  bool samePoll = reached == next.site && site().kind == Site::Poll;
  if (samePoll)
    all.pollingSteps += next.steps;
  request = next;
  reached = next.site;
  reachedSite = &outline.sites[next.site];
  now = State::Requesting;
  fabric.observers.tell(&Observer::arrived, *this);
  reportAccesses();
  if (site().kind == Site::AcquireObjects && !shortfalls.empty())
    checkShortfall();
  if (site().kind == Site::MoveWords)
    transfer.start({program->words, 0}, {}, site().count);
}

void Core::checkShortfall() {
  uint32_t lacking =
      site().count - std::min(site().count, all.holdings[site().fifoEnd].held);
  std::optional<uint32_t> &first = shortfalls[*reached];
  first = first.value_or(lacking);
  if (first != lacking && !std::exchange(warnedOfShortfall, true))
    warnOfShortfall(*first, lacking);
}

void Core::warnOfShortfall(uint32_t first, uint32_t later) {
  fabric.faults
      .add(Rule::LoweringDiffers, site().at,
           cat("this acquire first takes ", counted(first, "object"), " of ",
               fabric.configuration.fifoEnds[site().fifoEnd].fifo.name,
               " and later ", later,
               "; a version of mlir-aie that counts from the program's text "
               "takes the same number each time"))
      .severity = Severity::Remark;
}

bool Core::acquire(const LockUse &use) {
  bool granted = fabric.locks.acquire(*this, use);
  if (granted)
    refusal.reset();
  else
    refusal = use;
  return granted;
}

bool Core::useLock(const Site &site) {
  std::optional<LockId> lock =
      site.lock ? site.lock
                : lockOfCore(fabric.device, outline.tile, request.lock);
  if (!lock) {
    fail({Rule::OutOfReach, site.at,
          cat("core ", outline.tile, " has no lock number ", request.lock)});
    return false;
  }
  if (request.value < -maxLockValue - 1) {
    fail({Rule::LockOutOfRange, site.at,
          cat("core ", outline.tile, " makes a lock request of ", request.value,
              ", but a lock holds only 0 to ", maxLockValue)});
    return false;
  }
  if (site.action != LockAction::Release)
    return acquire({*lock, site.action, request.value});
  fabric.locks.release(this, {*lock, site.action, request.value}, site.at);
  return true;
}

bool Core::acquireOneByOne(const Site &site) {
  const FifoEnd &end = fabric.configuration.fifoEnds[site.fifoEnd];
  Holding &holding = all.holdings[site.fifoEnd];
  for (; holding.held < site.count; ++holding.held, ++holding.taken)
    if (!end.takes.empty() &&
        !acquire({end.takes[(holding.first + holding.held) % end.takes.size()],
                  LockAction::Acquire, !end.produces}))
      return false;
  return true;
}

bool Core::awaitQueue(const Port &port, uint32_t tasks) {
  Channel &channel = all.array.channel(port);
  bool hasRoom = channel.pending().empty() ||
                 channel.pending().size() + tasks <= taskQueueDepth + 1;
  fullQueue = hasRoom ? nullptr : &channel;
  channel.awaitsRoom = hasRoom ? nullptr : this;
  return hasRoom;
}

void Core::push(const Push &task, OpId at) {
  ++all.pushes;
  all.array.pushOrDrop(task, at, this);
}

bool Core::pushObjects(const Site &site) {
  const FifoEnd &end = fabric.configuration.fifoEnds[site.fifoEnd];
  if (!awaitQueue(end.pushes.front().channel, site.count))
    return false;
  uint32_t first = all.holdings[site.fifoEnd].first;
  releaseObjects(site);
  for (size_t i = 0; i < std::min<size_t>(site.count, end.pushes.size()); ++i)
    push(end.pushes[(first + i) % end.pushes.size()], site.at);
  return true;
}

bool Core::acquireObjects(const Site &site) {
  if (!all.locksCount)
    return acquireOneByOne(site);
  Holding &holding = all.holdings[site.fifoEnd];
  if (holding.held >= site.count)
    return true;
  uint32_t objects = site.count - holding.held;
  if (holding.takes &&
      !acquire({*holding.takes, LockAction::AcquireAtLeast,
                static_cast<int32_t>(objects) * holding.weight}))
    return false;
  holding.held += objects;
  holding.taken += objects;
  return true;
}

void Core::warnOfRelease(const Site &site) {
  const FifoEnd &end = fabric.configuration.fifoEnds[site.fifoEnd];
  if (!end.gives.empty() && !std::exchange(warnedOfRelease, true))
    fabric.faults
        .add(Rule::ReleaseNotHeld, site.at,
             cat("core ", outline.tile, " releases ",
                 counted(site.count, "object"), " of ", end.fifo.name,
                 " while it holds ", all.holdings[site.fifoEnd].held))
        .parts = {part::lock(end.gives.front())};
}

void Core::releaseOneByOne(const Site &site) {
  const FifoEnd &end = fabric.configuration.fifoEnds[site.fifoEnd];
  uint32_t first = all.holdings[site.fifoEnd].first;
  for (uint32_t i = 0; i < site.count && !end.gives.empty(); ++i)
    fabric.locks.release(this,
                         {end.gives[(first + i) % end.gives.size()],
                          LockAction::Release, end.produces},
                         site.at);
}

void Core::releaseObjects(const Site &site) {
  Holding &holding = all.holdings[site.fifoEnd];
  if (site.count > holding.held)
    warnOfRelease(site);
  if (!all.locksCount)
    releaseOneByOne(site);
  else if (holding.gives)
    fabric.locks.release(this,
                         {*holding.gives, LockAction::Release,
                          static_cast<int32_t>(site.count) * holding.weight},
                         site.at);
  holding.setFirst(holding.first + site.count);
  holding.held -= std::min(holding.held, site.count);
  holding.released += site.count;
}

bool Core::moveWords(const Site &site) {
  Streams &streams = fabric.streams;
  if (!site.port.sends())
    return streams.receive(streams.sinkAt(site.port), transfer);
  StreamSource &source = streams.sourceAt(site.port);
  bool complete = streams.send(source, transfer);
  // A send of no words marks the word before it as the last of its packet.
  if (site.count == 0)
    streams.endPacket(source);
  if (source.headerUnknown)
    fabric.loseTrack(Rule::UnknownControl, site.at,
                     "this word is a packet's header, and decides where the "
                     "rest goes; 'tileproof run' can follow it");
  return complete;
}

bool Core::serve() {
  const Site &at = site();
  switch (at.kind) {
  case Site::UseLock:
    return useLock(at);
  case Site::AcquireObjects:
    return acquireObjects(at);
  case Site::ReleaseObjects:
    if (all.holdings[at.fifoEnd].pushes)
      return pushObjects(at);
    releaseObjects(at);
    return true;
  case Site::PushTask:
    push({at.port, at.descriptor, at.count}, at.at);
    return true;
  case Site::AwaitQueue:
    return awaitQueue(at.port, 1);
  case Site::MoveWords:
    return moveWords(at);
  case Site::Yield:
  case Site::Pause:
    now = State::Running;
    fabric.scheduler.wake(*this);
    return false;
  case Site::Poll:
    now = State::Polling;
    all.pollers.push_back(this);
    return false;
  case Site::End:
    now = State::Finished;
    enabled = false;
    return false;
  }
  return false;
}

void Core::takeTurn() {
  if (!enabled || inReset)
    return;
  for (unsigned i = 0; i < requestsPerTurn; ++i) {
    if (now == State::Running)
      accept(program->resume(all.holdings));
    bool asked = asksForLock();
    if (now != State::Requesting || !serve())
      return;
    now = State::Running;
    if (all.batches && site().computes &&
        all.executor.expect(*program, all.holdings)) {
      now = State::Batched;
      return all.batch.push_back(this);
    }
    if (takesShortTurns || (asked && fabric.scheduler.isOtherOrder()) ||
        (site().lock && fabric.locks.isContested(*site().lock)))
      break;
  }
  fabric.scheduler.wake(*this);
}

Cores::Cores(Array &array, Fabric &fabric, CoreExecutor &executor)
    : array(array), fabric(fabric), executor(executor),
      batches(executor.batches()),
      locksCount(fabric.device.architecture->countingLocks) {
  for (const FifoEnd &end : fabric.configuration.fifoEnds) {
    Holding &holding = holdings.emplace_back();
    holding.objects = fabric.configuration.pools[end.pool].buffers;
    holding.setFirst(0);
    holding.pushes = !end.pushes.empty();
    holding.weight = end.weight;
    if (locksCount && !end.takes.empty())
      holding.takes = end.takes.front();
    if (locksCount && !end.gives.empty())
      holding.gives = end.gives.front();
  }
  for (uint32_t i = 0; i < fabric.configuration.cores.size(); ++i)
    cores.emplace_back(*this, fabric, i);
}

void Cores::start() {
  if (!std::exchange(hasStarted, true))
    for (Core &core : cores)
      core.setEnabled(true);
}

Core *Cores::find(Coord tile) {
  auto found = std::ranges::find_if(
      cores, [&](const Core &core) { return core.outline.tile == tile; });
  return found == cores.end() ? nullptr : &*found;
}

bool Cores::computeBatch() {
  if (batch.empty()) {
    executor.catchUp();
    return false;
  }
  programs.clear();
  for (Core *core : batch)
    programs.push_back(core->program.get());
  requests.resize(batch.size());
  size_t count = executor.resumeBatch(programs, requests, holdings);
  for (size_t i = 0; i < count; ++i) {
    batch[i]->accept(requests[i]);
    fabric.scheduler.wake(*batch[i]);
  }
  batch.erase(batch.begin(), batch.begin() + static_cast<ptrdiff_t>(count));
  return true;
}

bool Cores::wakePollers() {
  uint64_t otherSteps = fabric.steps - pollingSteps;
  if (pollers.empty() || (!activity && otherSteps == otherStepsSeen))
    return false;
  otherStepsSeen = otherSteps;
  activity = false;
  for (Core *core : pollers) {
    core->now = Core::State::Running;
    fabric.scheduler.wake(*core);
  }
  pollers.clear();
  return true;
}

void Cores::describe(Snapshot &snapshot) {
  for (const Core &core : cores)
    core.describe(snapshot);
  for (Holding &holding : holdings) {
    snapshot.fixed(holding.first, holding.held);
    snapshot.count(holding.taken);
    snapshot.count(holding.released);
  }
  snapshot.fixedList(pollers);
  snapshot.fixed(pushes, activity,
                 fabric.steps - pollingSteps == otherStepsSeen);
}

void Cores::limitPeriods(uint64_t *periodsLeft) {
  for (Core &core : cores)
    core.program->periodsLeft = periodsLeft;
}

void Cores::beginDispatch() {
  for (Holding &holding : holdings) {
    holding.taken = holding.held;
    holding.released = 0;
  }
}

} // namespace tileproof
