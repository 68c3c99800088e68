#include "Driver/Data/History.h"

#include "Support/Wording.h"

namespace tileproof::data {

/// As `Watch::addressOf` has them.
constexpr unsigned tileAddressBits = 24;

std::string History::Element::text() const {
  return cat("element ", spellIndex(index, type.shape), " of ", array);
}

/// All of the host's is one.
uint64_t History::memoryOf(uint64_t address) {
  return isHost(address) ? 0 : address >> tileAddressBits;
}

void History::beginHostCall() {
  calls.push_back({now(), calls.empty() ? 1 : calls.back().number + 1,
                   catalog.argumentTypes(), watch.sequence.at});
}

void History::add(const Event &event) {
  if (events.size() >= mostEvents)
    forget();
  byMemory[memoryOf(event.address)].push_back(now());
  events.push_back(event);
}

void History::forget() {
  size_t count = events.size() / 8;
  events.erase(events.begin(), events.begin() + static_cast<ptrdiff_t>(count));
  forgotten += count;
  auto trim = [&](std::deque<Time> &times) {
    times.erase(times.begin(), llvm::lower_bound(times, forgotten));
  };
  for (auto &[memory, times] : byMemory)
    trim(times);
  for (Stream &stream : streams) {
    trim(stream.events);
    while (stream.joins.size() > 1 && stream.joins[1].time < forgotten)
      stream.joins.pop_front();
  }
  while (calls.size() > 1 && calls[1].start <= forgotten)
    calls.pop_front();
}

void History::loaded(Array &next) {
  watch.loaded(next);
  configurations[now()] = &watch.configuration();
  streamNumbers.clear();
  knownUses.clear();
  released.assign(watch.configuration().fifoEnds.size(), 0);
}

void History::memoryWritten(Coord tile, uint32_t address) {
  auto [known, isNew] =
      knownHostOps.try_emplace(watch.instruction, hostOps.size());
  if (isNew)
    hostOps.push_back(watch.instruction);
  add({Event::HostWrite, known->second, watch.addressOf({tile, address})});
}

uint32_t History::streamOf(const void *end, const Port &port) {
  auto [known, isNew] = streamNumbers.try_emplace(end, streams.size());
  if (isNew)
    streams.push_back({port, &watch.configuration()});
  return known->second;
}

uint32_t History::moveOf(uint32_t stream, const Channel &channel) {
  const BufferDescriptor &descriptor = channel.current();
  OpId taskAt = channel.pending().front().at;
  auto isSame = [&](uint32_t index) {
    if (index >= moves.size())
      return false;
    const Move &move = moves[index];
    return move.taskAt == taskAt && move.descriptor.at == descriptor.at &&
           move.descriptor.length == descriptor.length &&
           move.descriptor.pattern == descriptor.pattern &&
           move.descriptor.buffer == descriptor.buffer &&
           move.descriptor.circle.start == descriptor.circle.start;
  };
  std::vector<uint32_t> &last = streams[stream].lastMoves;
  if (last.size() <= channel.currentNumber())
    last.resize(channel.currentNumber() + 1, UINT32_MAX);
  uint32_t &index = last[channel.currentNumber()];
  if (isSame(index))
    return index;
  std::vector<uint32_t> &alike =
      knownMoves[{stream, descriptor.at, taskAt, descriptor.length}];
  if (auto known = llvm::find_if(alike, isSame); known != alike.end())
    return index = *known;
  alike.push_back(moves.size());
  moves.push_back({stream, descriptor, taskAt, channel.extent()});
  return index = alike.back();
}

/// No memory has address 0, which so stands for one that is not known.
uint64_t History::addressOf(const Channel &channel) const {
  if (std::optional<Spot> spot = watch.spotOf(channel))
    return watch.addressOf(*spot);
  const TargetModel &device = *watch.configuration().device;
  Coord tile = channel.port.tile;
  if (device.kindOf(tile) != TileKind::Memory || channel.extent() == 0)
    return 0;
  // The array's edge is not the chip's, so its window is on a tile beyond that.
  return watch.addressOf({tile, channel.current().address}) +
         (uint64_t{device.tileCount()} << tileAddressBits);
}

void History::transferBegan(const Channel &channel) {
  uint32_t number = channel.source ? streamOf(channel.source, channel.port)
                                   : streamOf(channel.sink, channel.port);
  add({channel.source ? Event::Send : Event::Receive, moveOf(number, channel),
       addressOf(channel), streams[number].position});
  streams[number].events.push_back(now() - 1);
}

void History::advance(Stream &stream, uint64_t words) {
  stream.position += words;
  if (!stream.events.empty())
    events[stream.events.back() - forgotten].words += words;
}

void History::sent(const StreamSource &source, uint64_t words) {
  advance(streams[streamOf(&source, source.port)], words);
}

void History::received(const StreamSink &sink, uint64_t words) {
  advance(streams[streamOf(&sink, sink.port)], words);
}

void History::delivered(const StreamSource &source, const StreamSink &sink,
                        uint64_t words) {
  Stream &to = streams[streamOf(&sink, sink.port)];
  Join join = {to.delivered, std::nullopt, 0, now()};
  if (!source.header) {
    join.sender = streamOf(&source, source.port);
    join.sentAt = streams[*join.sender].position - words;
  }
  to.delivered += words;
  if (to.joins.empty() || to.joins.back().sender != join.sender ||
      join.sentAt - to.joins.back().sentAt !=
          join.position - to.joins.back().position)
    to.joins.push_back(join);
}

uint32_t History::useOf(const Core &core, const CoreAccess *access,
                        uint32_t buffer) {
  auto [known, isNew] =
      knownUses.try_emplace({&core, access, buffer}, uses.size());
  if (!isNew)
    return known->second;
  const Configuration &configuration = watch.configuration();
  const Buffer &placed = configuration.buffers[buffer];
  BufferUse use = {access, core.outline.tile, &placed, addressOf(placed)};
  if (access) {
    use.writes = access->use != Use::Read;
    // A kernel's code says more than the end of the fifo does.
    const Catalog::Call *call = catalog.callAt(access->at);
    if (size_t index = access->number - access->firstOfOp;
        call && index < call->operands.size())
      use.writes = call->operands[index].isWritten.value_or(use.writes);
  }
  for (const Site &site : core.outline.sites) {
    if (site.kind != Site::AcquireObjects)
      continue;
    const FifoEnd &end = configuration.fifoEnds[site.fifoEnd];
    const std::vector<uint32_t> &pool = configuration.pools[end.pool].buffers;
    if (auto found = llvm::find(pool, buffer);
        found != pool.end() &&
        (!use.end || end.produces == (!access || use.writes))) {
      use.end = &end;
      use.endIndex = site.fifoEnd;
      use.placeInPool = found - pool.begin();
    }
  }
  uses.push_back(use);
  return known->second;
}

void History::arrived(const Core &core) {
  justReleased.clear();
  const Site &site = core.site();
  if (site.kind != Site::ReleaseObjects)
    return;
  released[site.fifoEnd] += site.count;
  const FifoEnd &end = watch.configuration().fifoEnds[site.fifoEnd];
  const Holding &holding = watch.array->cores.holding(site.fifoEnd);
  for (uint32_t i = 0; end.produces && i < site.count; ++i) {
    uint32_t use = useOf(core, nullptr, holding.buffer(i));
    add({Event::Release, use, uses[use].start,
         released[site.fifoEnd] - site.count + i, now() + 1});
    justReleased.push_back(now() - 1);
  }
}

void History::accessed(const Core &core, const BufferAccess &access) {
  // Such a one only tells the analyses that a kernel has written something.
  if (!access.access->at)
    return;
  // The accesses on the way to a release are told after it.
  bool releases = core.state() == Core::State::Requesting &&
                  core.site().kind == Site::ReleaseObjects;
  uint32_t index = useOf(core, access.access, access.buffer);
  const BufferUse &use = uses[index];
  Event event = {Event::Access, index, use.start, 0,
                 static_cast<uint64_t>(access.offset)};
  if (use.end) {
    size_t size = watch.configuration().pools[use.end->pool].buffers.size();
    uint32_t first = watch.array->cores.holding(use.endIndex).first;
    event.position =
        released[use.endIndex] + (use.placeInPool + size - first) % size;
    if (releases && core.site().fifoEnd == use.endIndex)
      event.position -= core.site().count;
  }
  add(event);
  for (Time time : justReleased)
    if (releases && time >= forgotten)
      events[time - forgotten].words = now();
}

const std::deque<Time> &History::timesAt(uint64_t address) const {
  static const std::deque<Time> none;
  auto found = byMemory.find(memoryOf(address));
  return found == byMemory.end() ? none : found->second;
}

const History::HostCall &History::hostCallAt(Time time) const {
  auto after = std::ranges::upper_bound(calls, time, {}, &HostCall::start);
  return after == calls.begin() ? *after : *std::prev(after);
}

History::Element History::elementAt(Sighting sighting) const {
  auto [address, time] = sighting;
  if (std::optional<uint32_t> number = HostAddress::argumentOf(address)) {
    const HostCall &call = hostCallAt(time);
    ArrayType type =
        *number < call.arguments.size() ? call.arguments[*number] : ArrayType();
    return {
        cat("argument ", *number,
            call.number == hostCalls() ? "" : cat(" in call ", call.number)),
        type, HostAddress::offsetOf(address) / type.elementBytes};
  }
  for (const Buffer &buffer :
       std::prev(configurations.upper_bound(time))->second->buffers)
    if (uint64_t offset = address - addressOf(buffer); offset < buffer.bytes) {
      ArrayType type = catalog.typeOf(buffer);
      return {buffer.symbol.empty() ? buffer.name : cat("@", buffer.symbol),
              type, offset / type.elementBytes, &buffer};
    }
  return {"a tile's bytes", {}, address % (1U << tileAddressBits)};
}

std::optional<uint64_t> History::addressInStream(const Event &event,
                                                 uint64_t byte) const {
  const BufferDescriptor &descriptor = moves[event.what].descriptor;
  std::optional<uint64_t> address;
  forEachRun(descriptor.pattern, byte / wordBytes - event.position, 1,
             [&](uint64_t word, uint64_t, uint64_t) {
               uint64_t offset = word * wordBytes + byte % wordBytes;
               if (auto [start, bytes] = descriptor.circle; bytes != 0)
                 offset = (offset + start) % bytes - start;
               address = event.address + offset;
             });
  return address;
}

std::optional<Time> History::transferOf(const Stream &stream,
                                        uint64_t byte) const {
  auto after = std::ranges::upper_bound(
      stream.events, byte / wordBytes, {},
      [&](Time time) { return (*this)[time].position; });
  if (after == stream.events.begin())
    return std::nullopt;
  Time time = *std::prev(after);
  const Event &event = (*this)[time];
  if (event.address == 0 ||
      byte / wordBytes - event.position >= moves[event.what].descriptor.length)
    return std::nullopt;
  return time;
}

const History::Stream *History::findStream(const Port &port) const {
  for (const auto &[end, number] : streamNumbers)
    if (streams[number].port == port)
      return &streams[number];
  return nullptr;
}

std::optional<Endpoint> History::findEndpoint(const std::string &label) const {
  if (watch.array)
    for (Endpoint &end : catalog.endpointsOf(watch.configuration()))
      if (end.label == label)
        return std::move(end);
  return std::nullopt;
}

uint64_t History::objectsAt(const std::string &label) const {
  std::optional<Endpoint> end = findEndpoint(label);
  if (end && end->releasedAt)
    return released[*end->releasedAt];
  const Stream *stream = end ? findStream(end->port) : nullptr;
  return stream ? stream->position * wordBytes / end->type.byteCount() : 0;
}

std::vector<std::optional<Sighting>> History::sight(const std::string &label,
                                                    uint64_t object) const {
  std::vector<std::optional<Sighting>> all;
  std::optional<Endpoint> end = findEndpoint(label);
  if (!end || object > objectsAt(label))
    return all;
  uint64_t bytes = end->type.byteCount();
  if (end->releasedAt) {
    const FifoEnd *own = &watch.configuration().fifoEnds[*end->releasedAt];
    for (Time time = now(); time-- > oldest() && all.empty();) {
      const Event &event = (*this)[time];
      if (event.kind != Event::Release || event.position != object ||
          uses[event.what].end != own)
        continue;
      for (uint64_t byte = 0; byte < bytes; byte += end->type.elementBytes)
        all.emplace_back(Sighting{event.address + byte, event.words});
    }
    return all;
  }
  const Stream *stream = findStream(end->port);
  for (uint64_t byte = object * bytes; stream && byte < (object + 1) * bytes;
       byte += end->type.elementBytes) {
    std::optional<Time> time = transferOf(*stream, byte);
    if (!time)
      return {};
    const Event &event = (*this)[*time];
    const BufferDescriptor &descriptor = moves[event.what].descriptor;
    if (!end->produces && byte / wordBytes - event.position >= event.words)
      return {};
    std::optional<uint64_t> address =
        movesObjects(*stream->configuration, end->port, descriptor)
            ? event.address + byte - event.position * wordBytes
            : addressInStream(event, byte);
    all.emplace_back();
    if (address)
      all.back() = {*address, *time + (end->produces ? 0 : 1)};
  }
  return all;
}

} // namespace tileproof::data
