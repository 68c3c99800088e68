#include "Array/Array.h"

#include "Array/Waits.h"

namespace tileproof {
namespace {

// A design with an agent that never rests pays its patience before every
// instruction, so it gets less each time.
constexpr uint64_t firstPatience = uint64_t{1} << 16;
constexpr uint64_t leastPatience = 256;

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

} // namespace

Array::Array(const Configuration &configuration, Memory &memory,
             CoreExecutor &executor, Timing timing)
    : fabric(configuration, memory, timing.slack), cores(fabric, executor),
      timing(timing), patience(firstPatience) {
  for (const Route &route : configuration.routes) {
    if (route.source.kind == Port::Dma)
      channel(route.source);
    for (const Route::Sink &sink : route.sinks)
      if (sink.port.kind == Port::Dma)
        channel(sink.port);
  }
  for (const Instruction &instruction : configuration.setUp)
    execute(instruction);
}

Channel &Array::channel(const Port &port) {
  std::unique_ptr<Channel> &slot = allChannels[port];
  if (!slot)
    slot = std::make_unique<Channel>(fabric, port);
  return *slot;
}

bool Array::run(uint64_t steps) {
  uint64_t end = fabric.steps + steps;
  while (fabric.steps < end && !cores.anyCrashed()) {
    if (!fabric.scheduler.idle())
      fabric.scheduler.runNext();
    else if (cores.computeBatch())
      reportProgress();
    else if (!cores.wakePollers())
      return false;
  }
  // Agents that never rest must not starve these.
  cores.computeBatch();
  cores.wakePollers();
  reportProgress();
  return !cores.anyCrashed();
}

void Array::reportProgress() {
  if (onProgress && !whole.empty())
    onProgress(1 - static_cast<double>(rest.size()) /
                       static_cast<double>(whole.size()));
}

void Array::settle() {
  uint64_t before = 0;
  do {
    before = fabric.progress;
    if (!run(patience))
      return;
  } while (fabric.progress != before && fabric.steps <= stepLimit);
  patience = std::max(patience / 2, leastPatience);
}

Array::Outcome Array::waitFor(Channel &channel,
                              const std::function<bool()> &done) {
  awaitedChannel = &channel;
  cores.start();
  uint64_t lastProgress = fabric.steps;
  while (!done()) {
    uint64_t before = fabric.progress;
    bool busy = run(firstPatience);
    if (done())
      break;
    if (cores.anyCrashed())
      return Outcome::Stopped;
    if (fabric.progress != before)
      lastProgress = fabric.steps;
    if (!busy || fabric.progress == before) {
      Prospect prospect = Waits(*this).prospectOf(channel);
      if (prospect != Prospect::MayProceed)
        return prospect == Prospect::Never ? Outcome::Hung : Outcome::Stopped;
    }
    if (fabric.steps > stepLimit || fabric.steps - lastProgress > idleStepLimit)
      return Outcome::OutOfSteps;
  }
  return Outcome::Finished;
}

Array::Outcome Array::push(const Push &push, Position at) {
  Channel &target = channel(push.channel);
  if (target.queueFull() && !timing.boundlessQueues) {
    // If no room can come, a compiler that makes the host wait hangs it here.
    // What is left to learn is how things go on when the task is dropped.
    Outcome room = dispatches == 0
                       ? Outcome::Hung
                       : waitFor(target, [&] { return !target.queueFull(); });
    if (room == Outcome::Hung) {
      drops.push_back({at, push.channel});
      return Outcome::Finished;
    }
    if (room != Outcome::Finished)
      return room;
  }
  target.push(push, at);
  return Outcome::Finished;
}

Array::Outcome Array::execute(const Instruction &instruction) {
  Outcome outcome = Outcome::Finished;
  std::visit(
      Overloaded{
          [&](const WriteDescriptor &write) {
            fabric.descriptor(write.tile, write.number) = write.descriptor;
          },
          [&](const Push &task) { outcome = push(task, instruction.at); },
          [&](const Await &await) {
            Channel &source = channel(await.channel);
            outcome = waitFor(source, [&] { return source.tokens > 0; });
            if (outcome == Outcome::Finished)
              --source.tokens;
          },
          [&](const WriteMemory &write) {
            fabric.memory.write(write.tile, write.address, write.value,
                                write.mask);
            cores.noteActivity();
          },
          [&](const SetLock &set) { fabric.locks.set(set.lock, set.value); },
          [&](const SetPadding &set) {
            channel(set.channel).padWord = set.word;
          }},
      instruction.action);
  return outcome;
}

Array::Outcome Array::dispatch(const Sequence &sequence) {
  if (dispatches++ > 0) {
    cores.beginDispatch();
    for (auto &[port, each] : allChannels)
      each->beginDispatch();
  }
  if (!timing.lateCores)
    cores.start();
  for (rest = whole = sequence.instructions; !rest.empty();
       rest = rest.subspan(1)) {
    settle();
    if (cores.anyCrashed())
      return Outcome::Stopped;
    if (fabric.steps > stepLimit)
      return Outcome::OutOfSteps;
    if (Outcome outcome = execute(rest.front()); outcome != Outcome::Finished)
      return outcome;
  }
  cores.start();
  settle();
  return cores.anyCrashed() ? Outcome::Stopped : Outcome::Finished;
}

} // namespace tileproof
