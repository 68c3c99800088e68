#include "Sim/Channel.h"

#include "Support/Wording.h"

namespace tileproof {
namespace {

/// A ring that never waits must still let the others go on.
constexpr unsigned descriptorsPerTurn = 8;

} // namespace

Channel::Channel(Fabric &fabric, const Port &port)
    : Agent(fabric.scheduler, DmaChannel, port), port(port),
      sink(port.sends() ? nullptr : &fabric.streams.sinkAt(port)),
      source(port.sends() ? &fabric.streams.sourceAt(port) : nullptr),
      fabric(fabric), enabled(fabric.device.architecture->countingLocks),
      tellsMemory(sink && fabric.memory.heedsOverwrites(port.tile)) {
  loaded = &loads.emplace_front();
  (port.sends() ? source->owner : sink->owner) = this;
}

bool Channel::followChain(std::optional<uint32_t> first,
                          std::vector<const BufferDescriptor *> &chain) const {
  uint64_t seen = 0;
  for (auto at = first;
       at && fabric.device.channelMayUse(port.tile, port.number, *at);) {
    if (seen >> *at & 1)
      return false;
    seen |= uint64_t{1} << *at;
    chain.push_back(&fabric.descriptor(port.tile, *at));
    at = chain.back()->next;
  }
  return true;
}

std::vector<const BufferDescriptor *> Channel::upcoming() const {
  std::vector<const BufferDescriptor *> all;
  if (now == State::Idle || now == State::Halted)
    return all;
  if (sink && sink->outOfOrder) {
    for (const BufferDescriptor &each :
         fabric.descriptors[fabric.device.indexOf(port.tile)])
      all.push_back(&each);
    return all;
  }
  bool loading = now == State::Loading;
  if (!followChain(loading || current().valid ? std::optional(number)
                                              : std::nullopt,
                   all))
    return all;
  for (const Task &task : tasks)
    if ((&task != &tasks.front() || runsLeft > 1) &&
        !followChain(task.firstDescriptor, all))
      break;
  return all;
}

bool Channel::willLoad(uint32_t bd) const {
  bool isLoaded = now == State::Acquiring || now == State::Moving;
  if (runsLeft > 1 || now == State::Choosing)
    return (tasks.front().descriptors >> bd & 1) != 0;
  std::vector<const BufferDescriptor *> chain;
  followChain(isLoaded ? current().next : number, chain);
  return std::ranges::count(chain, &fabric.descriptor(port.tile, bd)) > 0;
}

std::vector<const BufferDescriptor *> Channel::lastChain() const {
  std::vector<const BufferDescriptor *> chain;
  if (lastTask)
    followChain(lastTask->firstDescriptor, chain);
  return chain;
}

void Channel::push(const Push &push, OpId at, bool isStatic,
                   const Agent *pusher) {
  Task task = {at, push.firstDescriptor, push.runs, push.tct};
  task.isStatic = isStatic;
  task.pusher = pusher;
  std::vector<const BufferDescriptor *> chain;
  bool ends = followChain(push.firstDescriptor, chain);
  // Each run of an out-of-order task takes one packet.
  if (sink && sink->outOfOrder && !chain.empty()) {
    ends = true;
    chain.resize(1);
  }
  if (ends) {
    task.words = 0;
    for (const BufferDescriptor *descriptor : chain)
      *task.words += descriptor->length * push.runs;
  }
  for (const BufferDescriptor *descriptor : chain)
    task.descriptors |= uint64_t{1}
                        << (descriptor - &fabric.descriptor(port.tile, 0));
  tasks.push_back(task);
  lastTask = task;
  ++pushes;
  tctPushes += push.tct;
  fabric.observers.tell(&Observer::taskPushed, *this);
  if (now == State::Idle) {
    startTask();
    // The first descriptor is read at once, so rewriting it does no harm.
    if (now == State::Loading && enabled)
      load();
    fabric.scheduler.wake(*this);
  }
}

void Channel::noteOverwrite(const Overwrite &write) {
  noteChange();
  if (tasks.empty() || now == State::Halted || write.by == write.before)
    return;
  const Task &task = tasks.front();
  if ((task.descriptors >> write.number & 1) == 0 ||
      (task.words && !(task.isStatic && willLoad(write.number))))
    return;
  auto earlier =
      std::ranges::find(overwrites, write.number, &Overwrite::number);
  if (earlier == overwrites.end())
    overwrites.push_back(write);
  else
    earlier->by = write.by;
}

void Channel::checkTakeover(const Channel &other) {
  for (const Overwrite &write : overwrites) {
    if (now == State::Halted ||
        (other.lastTask->descriptors >> write.number & 1) == 0)
      continue;
    now = State::Halted;
    if (sink)
      sink->open = nullptr;
    const Configuration &configuration = fabric.configuration;
    std::string name = configuration.nameOfPort(port);
    fabric.faults
        .add(Rule::BadDescriptor, write.by,
             cat("this takes BD ", write.number, " of tile ", port.tile,
                 " for ", configuration.nameOfPort(other.port), ", but ", name,
                 " still runs it: a tile's channels share one table of BDs"))
        .note(write.before,
              cat("this BD of ", name, " is the one that is overwritten"));
  }
}

bool Channel::forgoTct() {
  for (Task &task : tasks) {
    if (!task.words)
      break;
    if (std::exchange(task.tct, false))
      return true;
  }
  return false;
}

void Channel::reset() {
  overwrites.clear();
  movedBefore += movedInDescriptor();
  tasks.clear();
  if (awaitsRoom)
    fabric.scheduler.wake(*std::exchange(awaitsRoom, nullptr));
  now = State::Idle;
  error.reset();
  overflowed = false;
  fabric.observers.tell(&Observer::channelReset, *this);
  if (sink)
    sink->open = nullptr;
  else
    fabric.streams.endPacket(*source);
}

void Channel::setEnabled(bool value) {
  enabled = value;
  if (enabled)
    fabric.scheduler.wake(*this);
  else if (sink)
    sink->open = nullptr;
}

size_t Channel::traceSources() const {
  if (!sink)
    return 0;
  return std::ranges::count_if(sink->sources, [](const StreamSource *source) {
    return source->port.kind == Port::Trace;
  });
}

void Channel::improvise(uint64_t words) {
  fabric.observers.clear();
  tasks.push_back({.at = {}, .words = words});
  startTask();
  *loaded = {.descriptor = {.length = words, .packet = current().packet}};
  now = State::Acquiring;
  fabric.scheduler.wake(*this);
}

void Channel::showSkipped(const Push &push, OpId at) {
  tasks.push_back({at, push.firstDescriptor, push.runs});
  for (uint32_t run = 0; run < push.runs; ++run)
    for (std::optional next = push.firstDescriptor; next;
         next = current().next) {
      number = *next;
      load();
      fabric.observers.tell(&Observer::transferSkipped, *this);
    }
  tasks.clear();
  now = State::Idle;
}

void Channel::beginDispatch() {
  if (takesTrace())
    reset();
  movedBefore = -movedInDescriptor();
  pushes = tctPushes = 0;
}

void Channel::describe(Snapshot &snapshot) {
  // No task outlasts a period with a push, so their number tells which runs.
  snapshot.fixed(tasks.size());
  if (snapshot.spansInstructions && tasks.empty()) {
    snapshot.count(movedBefore);
    snapshot.count(pushes);
    snapshot.count(tctPushes);
  }
  if (tasks.empty())
    return;
  snapshot.fixed(now, hasMoved, number, loadedAfter, current().address,
                 movedInDescriptor() == 0);
  snapshot.count(runsLeft, 1, UINT32_MAX);
  snapshot.count(movedBefore);
  snapshot.count(taskMoved);
  transfer.describe(snapshot, movedBefore);
}

void Channel::startTask() {
  now = State::Idle;
  overwrites.clear();
  if (tasks.empty())
    return;
  now = sink && sink->outOfOrder ? State::Choosing : State::Loading;
  number = tasks.front().firstDescriptor;
  runsLeft = tasks.front().runs;
  // A core may go on pushing for ever.
  taskEnds = tasks.front().words && !tasks.front().pusher;
  taskMoved = 0;
  fabric.observers.tell(&Observer::taskStarted, *this);
}

void Channel::halt(Rule rule, OpId at, std::string message,
                   std::optional<Field> bit) {
  now = State::Halted;
  error = bit;
  Finding &finding = fabric.faults.add(rule, at, std::move(message));
  if (at != tasks.front().at)
    finding.note(tasks.front().at, "the task is started here");
}

bool Channel::resolve(std::optional<LockUse> &use) {
  if (!use)
    return true;
  std::optional<LockId> lock = lockOfDma(fabric.device, port.tile, use->lock);
  if (lock)
    use->lock = *lock;
  else
    halt(Rule::BadDescriptor, current().at,
         cat("BD ", number, " names lock ", use->lock, ", which ", port,
             " cannot reach"),
         Field::LockUnavailable);
  return lock.has_value();
}

void Channel::load() {
  Loaded *next = loaded->successor;
  if (!next || next->number != number || next->validAt != tileWrites)
    return loadAnew();
  loaded = next;
  loadedAfter = tileWrites;
  now = State::Acquiring;
}

void Channel::loadAnew() {
  const TargetModel &device = fabric.device;
  if (!device.channelMayUse(port.tile, port.number, number))
    return halt(Rule::BadDescriptor, tasks.front().at,
                cat(port, " cannot use BD ", number), Field::InvalidDescriptor);
  BufferDescriptor &stored = fabric.descriptor(port.tile, number);
  if (!stored.valid)
    return halt(
        Rule::BadDescriptor, tasks.front().at,
        cat(port, " comes to BD ", number, ", which has not been written"),
        Field::InvalidDescriptor);
  if (stored.exotic)
    return halt(Rule::NotModelled, stored.at,
                "tileproof does not model a BD that compresses, "
                "interleaves or double-buffers");
  auto known = std::ranges::find(loads, number, &Loaded::number);
  loaded->successor = known != loads.end() ? &*known : &loads.emplace_front();
  loaded = loaded->successor;
  *loaded = {
      .successor = loaded->successor, .number = number, .descriptor = stored};
  loadedAfter = tileWrites;
  BufferDescriptor &copy = loaded->descriptor;
  BufferDescriptor::Iteration &iteration = stored.iteration;
  copy.address += uint64_t{iteration.current} * iteration.stride * wordBytes;
  if (++iteration.current >= iteration.wrap)
    iteration.current = 0;
  if (!resolve(copy.acquire) || !resolve(copy.release))
    return;

  uint64_t extentBytes = loaded->extent =
      copy.circle.bytes != 0 ? copy.circle.bytes - copy.circle.start
                             : extentOf(copy.pattern, copy.length) * wordBytes;
  bool host = device.kindOf(port.tile) == TileKind::Shim;
  uint64_t start = host ? HostAddress::offsetOf(copy.address) : copy.address;
  uint64_t limit =
      host ? HostAddress::maxArgumentBytes : device.dmaBytes(port.tile);
  if (start + extentBytes > limit)
    return halt(host ? Rule::NotModelled : Rule::DmaOutOfMemory, copy.at,
                cat("this transfer reaches byte ", start + extentBytes - 1,
                    host ? " of its argument, and arguments are limited to "
                         : ", but the memory that its DMA sees has only ",
                    limit, " bytes"),
                Field::MemoryUnavailable);
  if (const char *side = device.missingNeighbour(port.tile, start, extentBytes))
    return halt(Rule::DmaOutOfMemory, copy.at,
                cat("this transfer, from byte ", hex(start),
                    ", uses the memory ", side, " of mem tile ", port.tile,
                    ", where ", device.name,
                    " has none, so the DMA stalls; the tile's own memory is "
                    "from byte ",
                    hex(device.limits(port.tile).memoryBytes), " on"),
                Field::MemoryUnavailable);
  if (iteration.wrap <= 1 && copy.iteration.current == 0)
    loaded->validAt = tileWrites;
  now = State::Acquiring;
}

void Channel::beginMove() {
  const BufferDescriptor &descriptor = current();
  if (!loaded->hasRun || port.tile.row == 0) {
    if (extent() > 0)
      loaded->place =
          fabric.memory.reach(port.tile, descriptor.address, extent());
    loaded->place.circle = descriptor.circle;
  }
  if (tellsMemory && extent() > 0)
    fabric.memory.overwritten(port.tile, descriptor.address, extent());
  if (source && loaded->place.pending)
    loaded->place.pending->finish();
  transfer.start(loaded->place, descriptor.pattern, descriptor.length, padWord);
  if (source && descriptor.packet)
    fabric.streams.beginPacket(*source, *descriptor.packet);
  now = State::Moving;
  fabric.observers.tell(&Observer::transferBegan, *this);
}

void Channel::finishMove() {
  const BufferDescriptor &descriptor = current();
  fabric.observers.tell(&Observer::transferEnded, *this);
  if (tellsMemory && extent() > 0)
    fabric.memory.overwritten(port.tile, descriptor.address, extent());
  if (source && !descriptor.suppressLast)
    fabric.streams.endPacket(*source);
  if (descriptor.release)
    fabric.locks.release(this, *descriptor.release, descriptor.at);
  movedBefore += descriptor.length;
  taskMoved += descriptor.length;
  loaded->hasRun = true;

  bool outOfOrder = sink && sink->outOfOrder;
  now = outOfOrder ? State::Choosing : State::Loading;
  if (descriptor.next && !outOfOrder)
    number = *descriptor.next;
  else if (--runsLeft > 0)
    number = tasks.front().firstDescriptor;
  else
    finishTask();
}

void Channel::finishTask() {
  tcts += tasks.front().tct;
  fabric.observers.tell(&Observer::taskFinished, *this);
  tasks.pop_front();
  if (awaitsRoom)
    fabric.scheduler.wake(*std::exchange(awaitsRoom, nullptr));
  startTask();
}

void Channel::reportUnknownHeader() {
  std::string message =
      "this BD adds no packet header, so where its words go depends on the "
      "first of them; 'tileproof run' with real inputs can follow it";
  // A control packet may change anything; other packets only bring words.
  if (std::ranges::any_of(source->paths, [](const StreamSource::Path &path) {
        return std::ranges::any_of(path.sinks, [](const StreamSink *each) {
          return each->port.kind == Port::Control;
        });
      }))
    fabric.loseTrack(Rule::UnknownControl, current().at, std::move(message));
  else
    fabric.faults.add(Rule::UnknownControl, current().at, std::move(message));
}

void Channel::takeTurn() {
  if (!enabled)
    return;
  for (unsigned i = 0; i < descriptorsPerTurn; ++i) {
    ++fabric.steps;
    if (now == State::Choosing && !sink->named.empty()) {
      number = sink->named.front();
      sink->named.pop_front();
      now = State::Loading;
    }
    if (now == State::Loading)
      load();
    if (now != State::Acquiring && now != State::Moving)
      return;
    if (now == State::Acquiring) {
      if (const std::optional<LockUse> &use = current().acquire;
          use && !fabric.locks.acquire(*this, *use))
        return;
      beginMove();
      if (fabric.scheduler.isOtherOrder())
        break;
    }
    uint64_t before = transfer.remaining();
    bool wasUnknown = source && source->headerUnknown;
    bool complete = source ? fabric.streams.send(*source, transfer)
                           : fabric.streams.receive(*sink, transfer);
    if (taskEnds && (complete || transfer.remaining() < before))
      ++fabric.progress;
    if (source && source->headerUnknown && !wasUnknown)
      reportUnknownHeader();
    if (!complete)
      return;
    finishMove();
    // A transfer takes time, in which those who want the same lock get it. Who
    // they are is known once all have had a turn.
    if (!std::exchange(hasMoved, true) || takesShortTurns ||
        (current().acquire &&
         fabric.locks.isContested(current().acquire->lock)))
      break;
  }
  fabric.scheduler.wake(*this);
}

} // namespace tileproof
