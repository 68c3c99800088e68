#include "Analysis/Timing/TimingModel.h"

#include "Analysis/Hangs/WaitNotes.h"

#include "llvm/ADT/STLExtras.h"

namespace tileproof {

using Mark = Profile::Mark;

constexpr uint32_t hostLane = 0;

uint32_t TimingModel::laneOf(const Agent *agent) {
  if (!agent)
    return hostLane;
  if (agent->serial >= lanes.size())
    lanes.resize(agent->serial + 1);
  uint32_t &lane = lanes[agent->serial];
  if (lane != hostLane)
    return lane;
  std::string name = nameOf(array->fabric.configuration, *agent);
  if (asChannel(agent) && name.starts_with('@'))
    name += agent->name.sends() ? ", sending" : ", receiving";
  auto [slot, fresh] =
      lanesByName.try_emplace({agent->name, name}, profile.lanes.size());
  if (fresh) {
    profile.lanes.push_back({name, agent->name});
    parties.emplace_back();
  }
  lane = slot->second;
  Party &party = parties[lane];
  party = {party.time, party.path};
  if (const Core *core = asCore(agent); core && records)
    party.meter = workload.meterOf(core->outline);
  waitFor(lane, State::Idle, loadedAt);
  return lane;
}

TimingModel::Lock &TimingModel::lockOf(LockId id) {
  auto [slot, fresh] = locks.try_emplace(id);
  const auto &declared = array->fabric.configuration.locks;
  if (fresh)
    if (auto info = declared.find(id);
        info != declared.end() && info->second.initial > 0)
      slot->second.credits.push_back(
          {static_cast<uint64_t>(info->second.initial), {}});
  return slot->second;
}

TimingModel::Stream &TimingModel::streamOf(const StreamSink &sink) {
  if (sink.serial >= streams.size())
    streams.resize(sink.serial + 1);
  return streams[sink.serial];
}

double TimingModel::wordCycles(const Port &port) const {
  if (port.kind == Port::Cascade)
    return costs->cascadeValue * wordBytes /
           profile.device->architecture->cascadeBytes;
  return costs->word *
         (port.tile.row == 0 && port.sends() ? costs->readSlowdown : 1);
}

double TimingModel::readHost(double from, uint64_t words, double leastCycles) {
  constexpr double stretchCycles = 256;
  constexpr size_t mostStretches = 1 << 16;
  auto left = static_cast<double>(words * wordBytes);
  double ownRate = left / leastCycles;
  double time = from;
  for (auto stretch = static_cast<uint64_t>(from / stretchCycles); left > 0;
       ++stretch) {
    if (bytesRead.size() > mostStretches)
      bytesRead.erase(bytesRead.begin());
    double &used = bytesRead[stretch];
    double end = static_cast<double>(stretch + 1) * stretchCycles;
    double taken = std::min({left, ownRate * (end - time),
                             costs->sharedReadBytes * stretchCycles - used});
    used += taken;
    left -= taken;
    time = left > 0 ? end : time + taken / ownRate;
  }
  return time - from;
}

void TimingModel::record(uint32_t lane, const Profile::Span &span) {
  Party &party = parties[lane];
  Profile::Lane &kept = profile.lanes[lane];
  timeline.add(profile, lane, span);
  if (party.meter)
    party.meter->now = party.time;
  if (span.waits()) {
    if (span.state != State::Idle)
      kept.totals.add(span.begin, span.end, span.other);
    return;
  }
  kept.totals.add(span.begin, span.end);
  if (span.state == State::Moving && kept.isShimChannel())
    kept.totals.addMoving(span.begin, span.end);
  party.path = profile.paths.extend(
      party.path, {lane, static_cast<uint8_t>(span.state), span.kernel},
      span.end - span.begin);
}

void TimingModel::compactPaths() {
  if (!profile.paths.isFull())
    return;
  std::vector<CriticalPaths::End *> ends = {&profile.criticalPath,
                                            &loadedAt.path};
  for (Party &party : parties) {
    ends.push_back(&party.path);
    for (Stamp &stamp : llvm::concat<Stamp>(party.pushes, party.tcts))
      ends.push_back(&stamp.path);
  }
  auto addAll = [&](std::deque<Credit> &credits, Stamp &last) {
    ends.push_back(&last.path);
    for (Credit &credit : credits)
      ends.push_back(&credit.stamp.path);
  };
  for (auto &[id, lock] : locks)
    addAll(lock.credits, lock.lastChange);
  for (Stream &stream : streams)
    addAll(stream.words, stream.drained);
  for (auto &[arbiter, stamp] : arbiters)
    ends.push_back(&stamp.path);
  profile.paths.compact(ends);
}

void TimingModel::spend(uint32_t lane, State state, double cycles) {
  if (cycles <= 0)
    return;
  double begin = std::exchange(parties[lane].time, parties[lane].time + cycles);
  if (!records)
    return;
  record(lane, {begin, begin + cycles, state});
  compactPaths();
}

void TimingModel::spendIn(uint32_t lane, const std::string &kernel,
                          uint64_t calls, double cycles) {
  double begin = std::exchange(parties[lane].time, parties[lane].time + cycles);
  if (!records || cycles <= 0)
    return;
  auto known = std::ranges::find(profile.kernels, kernel);
  auto number = static_cast<uint32_t>(known - profile.kernels.begin());
  if (known == profile.kernels.end())
    profile.kernels.push_back(kernel);
  record(lane, {.begin = begin,
                .end = begin + cycles,
                .state = State::Calling,
                .kernel = number,
                .calls = calls});
  compactPaths();
}

void TimingModel::waitFor(uint32_t lane, State state, Stamp cause,
                          double delay) {
  Party &party = parties[lane];
  if (cause.time + delay <= party.time)
    return;
  double begin = std::exchange(party.time, cause.time + delay);
  party.path = cause.path;
  if (records)
    record(lane, {begin, party.time, state, cause.lane, cause.time});
}

void TimingModel::mark(uint32_t lane, Mark::Kind kind, uint64_t number) {
  if (records)
    timeline.add(profile, lane, Mark{parties[lane].time, kind, number});
}

void TimingModel::beginWork(uint32_t lane) {
  Party &party = parties[lane];
  party.work = {party.work.end, party.time, party.time};
}

void TimingModel::endWork(uint32_t lane) {
  Party &party = parties[lane];
  party.work.end = party.time;
  party.work.timed =
      std::exchange(party.untimedBefore, callsUntimed) == callsUntimed;
}

void TimingModel::advanceHost(double to) {
  spend(hostLane, State::Overhead, to - hostTime());
  profile.cycles = hostTime();
  profile.criticalPath = parties[hostLane].path;
}

double TimingModel::latest() const {
  return std::ranges::max(parties, {}, &Party::time).time;
}

void TimingModel::loaded(Array &next) {
  array = &next;
  profile.device = profile.device ? profile.device : &next.fabric.device;
  costs = &costsOf(*profile.device->architecture);
  loadedAt = stampOf(hostLane);
  for (const CoreOutline &core : next.fabric.configuration.cores)
    if (CallMeter *meter = workload.meterOf(core))
      meter->restart(kernelCycles, loadedAt.time);
  lanes.clear();
  locks.clear();
  streams.clear();
  arbiters.clear();
}

double TimingModel::costOf(const Action &action) const {
  constexpr double blockWords = 8;
  if (const auto *write = std::get_if<WriteWords>(&action))
    return write->mask != ~0U
               ? costs->maskedWrite
               : costs->write +
                     (costs->eightWordWrite - costs->write) *
                         static_cast<double>(write->words.size() - 1) /
                         (blockWords - 1);
  // These stand for what the compiler makes of them: a shim's descriptor is
  // patched, and a TCT needs its channel's id to be set.
  if (const auto *write = std::get_if<WriteDescriptor>(&action))
    return costs->eightWordWrite + (write->tile.row == 0 ? costs->write : 0);
  if (const auto *push = std::get_if<Push>(&action))
    return costs->write + (push->tct && !wroteMask ? costs->maskedWrite : 0);
  if (std::holds_alternative<Await>(action))
    return hasWaited ? costs->write : costs->firstWait;
  return costs->write;
}

void TimingModel::executing(const Instruction &instruction) {
  spend(hostLane, State::Overhead, costOf(instruction.action));
  hasWaited |= std::holds_alternative<Await>(instruction.action);
  const auto *write = std::get_if<WriteWords>(&instruction.action);
  wroteMask = write && write->mask != ~0U;
  if (write && records)
    noteWrite(*write);
}

void TimingModel::noteWrite(const WriteWords &write) {
  TileAddress address = write.first;
  for (uint32_t word : write.words) {
    timeline.add(profile, {hostTime(), address, word, write.mask});
    address.offset += wordBytes;
  }
}

void TimingModel::sequenceEnded() {
  const Party &last =
      hostTime() > 0 ? parties[hostLane]
                     : *std::ranges::max_element(parties, {}, &Party::time);
  profile.cycles = last.time;
  profile.criticalPath = last.path;
  hasWaited = false;
}

void TimingModel::tctTaken(const Channel &channel) {
  uint32_t lane = laneOf(&channel);
  waitFor(hostLane, State::AwaitingTct, parties[lane].tcts.front());
  parties[lane].tcts.pop_front();
}

void TimingModel::enabled(const Agent &agent) {
  uint32_t lane = laneOf(&agent);
  waitFor(lane, State::Idle, stampOf(hostLane));
  if (const Core *core = asCore(&agent); core && !core->lastSite())
    parties[lane].site.reset();
}

void TimingModel::taskPushed(const Channel &channel) {
  Stamp pushed = stampOf(laneOf(channel.pending().back().pusher));
  parties[laneOf(&channel)].pushes.push_back(pushed);
  if (channel.takesTrace())
    profile.traceWords += channel.pending().back().words.value_or(0);
}

void TimingModel::taskStarted(const Channel &channel) {
  uint32_t lane = laneOf(&channel);
  Party &party = parties[lane];
  waitFor(lane, State::Idle, party.pushes.front());
  party.pushes.pop_front();
  party.work.end = party.time;
  mark(lane, Mark::TaskStart);
  bool later = std::exchange(party.hasRun, true);
  double cycles = costs->tileTask;
  if (channel.port.tile.row == 0 && channel.source)
    cycles = later ? costs->laterRead : costs->firstRead;
  else if (channel.port.tile.row == 0)
    cycles = later ? costs->laterWrite : costs->firstWrite;
  spend(lane, State::Overhead, cycles);
}

void TimingModel::taskFinished(const Channel &channel) {
  uint32_t lane = laneOf(&channel);
  mark(lane, Mark::TaskEnd);
  if (channel.pending().front().tct)
    parties[lane].tcts.push_back(stampOf(lane));
}

void TimingModel::channelReset(const Channel &channel) {
  parties[laneOf(&channel)].pushes.clear();
}

void TimingModel::transferBegan(const Channel &channel) {
  mark(laneOf(&channel), Mark::DescriptorStart);
  beginWork(laneOf(&channel));
}

void TimingModel::transferEnded(const Channel &channel) {
  mark(laneOf(&channel), Mark::DescriptorEnd);
  endWork(laneOf(&channel));
}

void TimingModel::perform(uint32_t lane, const Work &work) {
  if (work.kind == Work::Code)
    return spend(lane, State::Computing, static_cast<double>(work.amount));
  if (work.kind == Work::Event)
    return mark(lane, Mark::Event, work.amount);
  if (parties[lane].meter)
    return takeStints(lane, &work.kernel);
  auto cycles = kernelCycles.find(work.kernel);
  bool isUntimed = cycles == kernelCycles.end();
  callsUntimed += isUntimed ? 1 : 0;
  // Even a call of unknown length takes a cycle, so that it shows.
  spendIn(lane, work.kernel, work.amount,
          static_cast<double>(work.amount) *
              (isUntimed ? 1 : std::max(cycles->second, 1.0)));
  if (records && isUntimed)
    profile.untimedKernels.insert(work.kernel);
}

void TimingModel::takeStints(uint32_t lane, const std::string *kernel) {
  if (!parties[lane].meter)
    return;
  std::vector<CallMeter::Stint> &stints = parties[lane].meter->stints;
  for (auto stint = stints.begin(); stint != stints.end(); ++stint) {
    if (kernel && *stint->kernel != *kernel)
      continue;
    spendIn(lane, *stint->kernel, stint->finished, stint->cycles);
    if (kernel) {
      stints.erase(stint);
      return;
    }
  }
  if (!kernel)
    stints.clear();
}

void TimingModel::arrived(const Core &core) {
  uint32_t lane = laneOf(&core);
  std::optional<uint32_t> &site = parties[lane].site;
  const std::vector<Work> *work =
      workload.between(core.outline, site, *core.lastSite());
  beginWork(lane);
  if (!work) {
    takeStints(lane);
    parties[lane].work.end = parties[lane].work.since;
    return;
  }
  if (!site)
    spend(lane, State::Overhead, costs->coreStart);
  site = core.lastSite();
  for (const Work &each : *work)
    perform(lane, each);
  takeStints(lane);
  endWork(lane);
}

void TimingModel::acquired(const Agent *agent, const LockUse &use) {
  uint32_t lane = laneOf(agent);
  Lock &lock = lockOf(use.lock);
  mark(lane, Mark::AcquireRequest, use.lock);
  if (agent && asCore(agent))
    spend(lane, State::Overhead, costs->lockRequest);
  Stamp cause = use.action == LockAction::Acquire ? lock.lastChange : Stamp{};
  for (uint64_t left = use.action == LockAction::Acquire ? 0 : use.value;
       left > 0 && !lock.credits.empty();) {
    Credit &first = lock.credits.front();
    if (first.stamp.time > cause.time)
      cause = first.stamp;
    uint64_t taken = std::min(left, first.amount);
    left -= taken;
    first.amount -= taken;
    if (first.amount == 0)
      lock.credits.pop_front();
  }
  waitFor(lane, State::AwaitingLock, cause, costs->lockWakeUp);
  mark(lane, Mark::Acquire, use.lock);
  lock.lastChange = {lane, parties[lane].path,
                     std::max(lock.lastChange.time, parties[lane].time)};
}

void TimingModel::released(const Agent *agent, const LockUse &use) {
  uint32_t lane = laneOf(agent);
  mark(lane, Mark::Release, use.lock);
  if (agent && asCore(agent))
    spend(lane, State::Overhead, costs->lockRequest);
  Lock &lock = lockOf(use.lock);
  lock.lastChange = stampOf(lane);
  if (use.value > 0 && std::cmp_less_equal(lock.credits.size(), maxLockValue))
    lock.credits.push_back({static_cast<uint64_t>(use.value), lock.lastChange});
}

void TimingModel::lockSet(LockId lock, int32_t value) {
  lockOf(lock).credits.clear();
  released(nullptr, {lock, LockAction::Release, value});
}

void TimingModel::packetBegan(const StreamSource &source) {
  uint32_t lane = laneOf(source.owner);
  for (uint32_t arbiter : source.path->route->arbiters)
    waitFor(lane, State::AwaitingStream, arbiters[arbiter]);
  spend(lane, State::Moving, costs->arbitration + costs->word);
}

void TimingModel::packetEnded(const StreamSource &source) {
  uint32_t lane = laneOf(source.owner);
  for (uint32_t arbiter : source.path->route->arbiters)
    arbiters[arbiter] = stampOf(lane);
}

void TimingModel::sent(const StreamSource &source, uint64_t words) {
  uint32_t lane = laneOf(source.owner);
  for (const StreamSink *sink : source.path->sinks) {
    const Stream &stream = streamOf(*sink);
    // What the stream can hold goes in without the receiver.
    if (!sink->owner ||
        sink->buffered + words + stream.drainedWords <= sink->capacity)
      continue;
    uint32_t receiver = laneOf(sink->owner);
    bool needsTransfer = sink->buffered + words > sink->capacity;
    waitFor(lane,
            source.port.kind == Port::Cascade ? State::AwaitingCascade
                                              : State::AwaitingStream,
            needsTransfer ? stampOf(receiver) : stream.drained);
  }
  double cycles = static_cast<double>(words) * wordCycles(source.port);
  if (records && source.port.tile.row == 0 && costs->sharedReadBytes > 0)
    cycles = readHost(parties[lane].time, words, cycles);
  sentWordCycles = cycles / static_cast<double>(words);
  spend(lane, State::Moving, cycles);
  profile.lanes[lane].words += words;
}

void TimingModel::delivered(const StreamSource &source, const StreamSink &sink,
                            uint64_t words) {
  uint32_t lane = laneOf(source.owner);
  double latency =
      source.port.kind == Port::Cascade
          ? 0
          : costs->lastHop +
                costs->hop * distance(source.port.tile, sink.port.tile);
  streamOf(sink).words.push_back({words, stampOf(lane),
                                  source.header ? costs->word : sentWordCycles,
                                  latency});
}

void TimingModel::received(const StreamSink &sink, uint64_t words) {
  uint32_t lane = laneOf(sink.owner);
  Stream &stream = streamOf(sink);
  profile.lanes[lane].words += words;
  stream.drainedWords = words;
  stream.drained = stampOf(lane);
  while (words > 0 && !stream.words.empty()) {
    Credit &first = stream.words.front();
    uint64_t taken = std::min(words, first.amount);
    // They come one after another, so all but the last can be taken meanwhile.
    Stamp start = first.stamp;
    double sending = static_cast<double>(first.amount) * first.wordCycles;
    start.time -= sending;
    if (records)
      start.path = profile.paths.extend(
          start.path, {start.lane, static_cast<uint8_t>(State::Moving)},
          -sending);
    waitFor(lane,
            sink.port.kind == Port::Cascade ? State::AwaitingCascade
                                            : State::AwaitingStream,
            start, first.latency);
    double cycles = static_cast<double>(taken) * wordCycles(sink.port);
    double last = start.time + static_cast<double>(taken) * first.wordCycles;
    spend(lane, State::Moving,
          std::max(cycles, last + first.latency - parties[lane].time));
    words -= taken;
    first.amount -= taken;
    if (first.amount == 0)
      stream.words.pop_front();
  }
}

} // namespace tileproof
