#include "Sim/Array.h"

#include "Sim/Waits.h"
#include "Support/Wording.h"

#include "llvm/ADT/ScopeExit.h"

namespace tileproof {
namespace {

// A design with an agent that never rests spends its idle steps before every
// instruction, so it gets less each time.
constexpr uint64_t leastIdleStepBudget = 256;

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

/// Whether it leaves alone the agents that have yet to do earlier work.
bool onlyDrivesShims(const Action &action) {
  return std::visit(
      Overloaded{
          [](const WriteDescriptor &write) { return write.tile.row == 0; },
          [](const WriteWords &write) { return write.first.tile.row == 0; },
          [](const PatchAddress &patch) { return patch.low.tile.row == 0; },
          [](const Push &) { return true; }, [](const Await &) { return true; },
          [](const WriteMemory &) { return true; },
          [](const auto &) { return false; }},
      action);
}

} // namespace

Array::Array(const Configuration &configuration, Memory &memory,
             CoreExecutor &executor, const Scenario &scenario)
    : fabric(configuration, memory, scenario.buffering, scenario.schedule),
      cores(*this, fabric, executor), registers(*this, fabric),
      steadyState(*this, fabric), rounds(*this), scenario(scenario) {
  fabric.registers = &registers;
  addAgents();
}

void Array::addAgents() {
  for (const Route &route : fabric.streams.wiring().routes) {
    if (route.source.kind == Port::Dma)
      channel(route.source);
    for (const Route::Sink &sink : route.sinks)
      if (sink.port.kind == Port::Dma)
        channel(sink.port);
      else if (sink.port.kind == Port::Control)
        controls.try_emplace(sink.port.tile, fabric, registers, sink.port.tile);
  }
}

void Array::rewire(const Wiring &wiring) {
  fabric.streams.rewire(wiring);
  addAgents();
}

Channel &Array::channel(const Port &port) {
  std::unique_ptr<Channel> &slot = allChannels[port];
  if (!slot)
    slot = std::make_unique<Channel>(fabric, port);
  return *slot;
}

bool Array::run(uint64_t steps, const std::function<bool()> &until) {
  uint64_t end = fabric.steps + steps;
  uint64_t progress = fabric.progress;
  while (fabric.steps < end && !cores.anyCrashed()) {
    if (scenario.schedule.hostNeverPauses && until && until())
      return true;
    const Agent *agent = fabric.scheduler.runNext();
    if (!agent && cores.computeBatch()) {
      reportProgress();
      continue;
    }
    if (!agent && cores.wakePollers())
      continue;
    if (!agent && until && !until())
      agent = fabric.scheduler.runDelayed();
    if (!agent)
      return false;
    steadyState.afterTurn(*agent);
  }
  // Agents that never rest must not starve these. Those that get on will come
  // to rest, and the order must not depend on where their steps are counted.
  bool idle = fabric.progress == progress;
  if (idle && until)
    fabric.scheduler.runDelayed();
  while (cores.computeBatch()) {
  }
  if (idle)
    cores.wakePollers();
  reportProgress();
  return !cores.anyCrashed();
}

void Array::describe(Snapshot &snapshot, bool whole) {
  snapshot.clear();
  fabric.scheduler.describe(snapshot);
  fabric.locks.describe(snapshot);
  fabric.streams.describe(snapshot);
  for (const auto &[port, channel] : allChannels)
    channel->describe(snapshot);
  cores.describe(snapshot);
  snapshot.fixed(fabric.lostTrack, fabric.faults.findings().size());
  snapshot.count(fabric.progress);
  if (snapshot.spansInstructions)
    snapshot.fixed(idleStepBudget, assumed, fabric.drops.size());
  // These are large, and seldom have a longer period than the rest.
  if (whole) {
    for (const std::vector<BufferDescriptor> &ofTile : fabric.descriptors)
      for (const BufferDescriptor &descriptor : ofTile)
        snapshot.fixed(descriptor.iteration.current);
    fabric.memory.describe(snapshot);
    fabric.observers.tell(&Observer::describe, snapshot);
  }
}

void Array::reportProgress() {
  if (onProgress)
    onProgress(rest.size());
}

void Array::settle(bool withDelayed) {
  std::function<bool()> never;
  if (withDelayed)
    never = [] { return false; };
  steadyState.restart();
  uint64_t before = 0;
  do {
    before = fabric.progress;
    if (!run(idleStepBudget, never))
      return;
  } while (fabric.progress != before && fabric.steps <= stepLimit);
  idleStepBudget = std::max(idleStepBudget / 2, leastIdleStepBudget);
}

Array::Outcome Array::waitFor(Channel *channel,
                              const std::function<bool()> &done) {
  awaitedChannel = channel;
  cores.start();
  steadyState.restart();
  uint64_t lastProgress = fabric.steps;
  while (!done()) {
    uint64_t before = fabric.progress;
    bool busy = run(firstIdleStepBudget, done);
    if (done()) {
      // A host that may not pause would go on wherever the steps ran out.
      if (busy && scenario.schedule.seed != 0)
        settle(/*withDelayed=*/false);
      break;
    }
    if (cores.anyCrashed())
      return Outcome::Stopped;
    if (fabric.progress != before)
      lastProgress = fabric.steps;
    if (!busy || fabric.progress == before) {
      Waits waits(*this);
      Liveness liveness =
          channel ? waits.livenessOf(*channel) : waits.livenessOfAny();
      if (liveness != Liveness::MayProceed)
        return liveness == Liveness::Never && !fabric.lostTrack
                   ? Outcome::Hung
                   : Outcome::Stopped;
    }
    steadyState.skipsIdling = fabric.progress == before;
    if (fabric.steps > stepLimit || fabric.steps - lastProgress > idleStepLimit)
      return Outcome::OutOfSteps;
  }
  return Outcome::Finished;
}

bool Array::assumeWaitEnds() {
  if (!hostRuns || fabric.memory.holdsData() || fabric.lostTrack ||
      cores.anyCrashed() || !controls.empty() ||
      std::ranges::any_of(allChannels, [](const auto &each) {
        return each.second->state() == Channel::State::Halted;
      }))
    return false;
  // What the wait would have shown to the observers is not known.
  fabric.observers.clear();
  return assumed = true;
}

Array::Outcome Array::await(Channel &awaited, OpId at) {
  if (awaited.takesTrace() &&
      awaited.sink->sources.size() == awaited.traceSources() &&
      awaited.tcts == 0)
    fabric.loseTrack(Rule::NotModelled, at,
                     "this waits until a trace has filled its buffer, which "
                     "depends on the events that occur");
  Outcome outcome = waitFor(&awaited, [&] { return awaited.tcts > 0; });
  if (outcome == Outcome::Finished) {
    --awaited.tcts;
    fabric.observers.tell(&Observer::tctTaken, awaited);
  } else if (outcome == Outcome::Stopped && assumeWaitEnds()) {
    if (awaited.forgoTct())
      return Outcome::Finished;
    // Only the core of a channel's own tile could give it another task.
    const Core *core = cores.find(awaited.port.tile);
    if (!core || core->state() != Core::State::Failed)
      return Outcome::Hung;
  }
  return outcome;
}

void Array::start(const Push &push, OpId at, const Agent *pusher) {
  Channel &target = channel(push.channel);
  target.push(push, at, /*isStatic=*/!hostRuns && !pusher, pusher);
  for (const auto &[port, other] : channelsOf(target.port.tile))
    if (other.get() != &target)
      other->checkTakeover(target);
}

void Array::pushOrDrop(const Push &push, OpId at, const Agent *pusher) {
  Channel &target = channel(push.channel);
  if (!target.queueFull() || scenario.boundlessQueues)
    return start(push, at, pusher);
  target.overflowed = true;
  fabric.drops.push_back(
      {at, push.channel, fabric.configuration.nameOfPort(push.channel)});
}

Array::Outcome Array::push(const Push &push, OpId at) {
  Channel &target = channel(push.channel);
  if (!fabric.device.architecture->countingLocks)
    target.setEnabled(true);
  if (target.queueFull() && hostRuns && !scenario.boundlessQueues) {
    // If no room can come, a compiler that makes the host wait hangs it here.
    // What is left to learn is how things go on when the task is dropped.
    Outcome room = waitFor(&target, [&] { return !target.queueFull(); });
    if (room == Outcome::Stopped && assumeWaitEnds()) {
      start(push, at);
      return Outcome::Finished;
    }
    if (room != Outcome::Finished && room != Outcome::Hung)
      return room;
  }
  pushOrDrop(push, at);
  return Outcome::Finished;
}

Array::Outcome Array::poll(const Poll &poll, OpId at) {
  std::optional<RegisterPlace> place =
      RegisterMap(fabric.device, poll.word.tile).locate(poll.word.offset);
  Channel *watched = place && place->block->kind == Register::ChannelStatus &&
                             place->block->stride != 0
                         ? &channel({poll.word.tile, Port::Dma,
                                     place->block->direction, place->unit})
                         : nullptr;
  // A word that is in no table may be a timer, a counter or an event's status.
  bool modelled = place || poll.word.offset <
                               fabric.device.limits(poll.word.tile).memoryBytes;
  std::optional<uint32_t> value;
  Outcome outcome = waitFor(watched, [&] {
    if (!value || (*value & poll.mask) != poll.value)
      value = registers.read(poll.word);
    return !value || (*value & poll.mask) == poll.value;
  });
  fabric.observers.tell(&Observer::polled, nullptr);
  if (value && (modelled || outcome == Outcome::Finished))
    return outcome;
  fabric.loseTrack(Rule::UnknownControl, at,
                   cat("the host polls the word at ", hex(poll.word.offset),
                       " of tile ", poll.word.tile,
                       ", whose value is not known here"));
  return Outcome::Stopped;
}

Array::Outcome Array::execute(const Instruction &instruction) {
  Outcome outcome = Outcome::Finished;
  OpId at = instruction.at;
  std::visit(
      Overloaded{
          [&](const WriteDescriptor &write) { registers.write(write); },
          [&](const Push &task) { outcome = push(task, at); },
          [&](const Await &wait) {
            outcome = await(channel(wait.channel), at);
          },
          [&](const WriteMemory &write) {
            fabric.memory.write(write.tile, write.address, write.value,
                                write.mask);
            fabric.observers.tell(&Observer::memoryWritten, write.tile,
                                  write.address);
            cores.noteActivity();
          },
          [&](const SetLock &set) { fabric.locks.set(set.lock, set.value); },
          [&](const SetPadding &set) {
            channel(set.channel).padWord = set.word;
          },
          [&](const ReceiveOutOfOrder &set) {
            channel(set.channel).sink->outOfOrder = true;
          },
          [&](const WriteWords &write) { registers.write(write, at); },
          [&](const PatchAddress &patch) { registers.patch(patch, at); },
          [&](const Poll &wait) { outcome = poll(wait, at); },
          [&](const Load &) {
            awaitedChannel = nullptr;
            fabric.observers.tell(&Observer::sequenceEnded);
            outcome = Outcome::Replaced;
          }},
      instruction.action);
  return outcome;
}

void Array::beginDispatch() {
  cores.beginDispatch();
  for (auto &[port, each] : allChannels)
    each->beginDispatch();
}

bool Array::isSeparateTask(const Action &action) {
  auto isSpare = [&](Coord tile, uint32_t descriptor) {
    return std::ranges::none_of(channelsOf(tile), [&](const auto &each) {
      return llvm::any_of(each.second->pending(), [&](const Task &task) {
        return (task.descriptors >> descriptor & 1) != 0;
      });
    });
  };
  if (const auto *write = std::get_if<WriteDescriptor>(&action))
    return write->tile.row == 0 && isSpare(write->tile, write->number);
  const auto *push = std::get_if<Push>(&action);
  if (!push)
    return false;
  Coord tile = push->channel.tile;
  return tile.row == 0 && !channel(push->channel).queueFull() &&
         fabric.device.channelMayUse(tile, push->channel.number,
                                     push->firstDescriptor) &&
         isSpare(tile, push->firstDescriptor) &&
         !fabric.descriptor(tile, push->firstDescriptor).next;
}

Array::Outcome Array::perform(std::span<const Instruction> instructions) {
  rest = instructions;
  // What is replaced before it has started never runs.
  bool isFirst = !std::exchange(hostRuns, true);
  if (isFirst && !rest.empty() &&
      std::holds_alternative<Load>(rest.front().action))
    return Outcome::Replaced;
  if (!scenario.lateCores)
    cores.start();
  rounds.begin(instructions);
  llvm::scope_exit endRounds([&] { rounds.end(); });
  for (; !rest.empty(); rest = rest.subspan(1)) {
    if (fabric.scheduler.hostPauses() &&
        !(startsTasksTogether && isSeparateTask(rest.front().action)))
      settle(/*withDelayed=*/false);
    if (std::exchange(isFirst, false) && rounds.enabled)
      noteStart();
    rest = rest.subspan(rounds.before(rest.front()));
    if (cores.anyCrashed() ||
        (assumed && !onlyDrivesShims(rest.front().action)))
      return Outcome::Stopped;
    if (fabric.steps > stepLimit)
      return Outcome::OutOfSteps;
    fabric.observers.tell(&Observer::executing, rest.front());
    if (Outcome outcome = execute(rest.front()); outcome != Outcome::Finished)
      return outcome;
  }
  cores.start();
  settle();
  awaitedChannel = nullptr;
  fabric.observers.tell(&Observer::sequenceEnded);
  return cores.anyCrashed() || assumed ? Outcome::Stopped : Outcome::Finished;
}

} // namespace tileproof
