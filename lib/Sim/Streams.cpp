#include "Sim/Streams.h"

#include <bit>
#include <cstring>

namespace tileproof {
namespace {

/// Bounds the scratch memory that a reordering sender needs.
constexpr uint64_t longestMove = uint64_t{1} << 16;

/// Fewer are copied sooner than shared.
constexpr uint64_t leastSharedWords = 128;
constexpr size_t mostBroadcasts = 16;

/// Null if receivers still need them all.
SharedWords *spareBroadcast(StreamSource &source) {
  for (const SharedWordsRef &each : source.broadcasts)
    if (each->UseCount() == 1)
      return each.get();
  if (source.broadcasts.size() == mostBroadcasts)
    return nullptr;
  return source.broadcasts
      .emplace_back(llvm::makeIntrusiveRefCnt<SharedWords>())
      .get();
}

/// Keeps the values of words that are about to be counted as buffered.
[[gnu::noinline]] void keepValues(StreamSink &sink, const std::byte *data,
                                  uint64_t words, SharedWords *owner) {
  uint64_t earlier = sink.buffered * wordBytes;
  if (owner && earlier == 0) {
    sink.shared = owner;
    sink.sharedStart = data;
  }
  if (sink.shared) {
    if (sink.shared == owner && sink.sharedStart + earlier == data)
      return;
    sink.bytes.assign(sink.sharedStart, sink.sharedStart + earlier);
    sink.shared.reset();
  }
  if (!data)
    return;
  sink.bytes.resize(earlier);
  sink.bytes.append(data, data + words * wordBytes);
}

/// Gives a transfer the values of the first words that are buffered.
[[gnu::noinline]] void giveValues(StreamSink &sink, Transfer &transfer,
                                  uint64_t words) {
  if (sink.shared) {
    transfer.write(sink.sharedStart, words, sink.shared.get());
    sink.sharedStart += words * wordBytes;
    if (words == sink.buffered)
      sink.shared.reset();
    return;
  }
  sink.bytes.resize(sink.buffered * wordBytes);
  transfer.write(sink.bytes.data(), words);
  sink.bytes.erase(sink.bytes.begin(), sink.bytes.begin() + words * wordBytes);
}

uint32_t headerWord(PacketHeader header, Coord source) {
  uint32_t word = header.id | header.type << 12 |
                  static_cast<uint32_t>(source.row) << 16 |
                  static_cast<uint32_t>(source.column) << 21;
  return std::popcount(word) % 2 == 0 ? word | 1U << 31 : word;
}

} // namespace

Streams::Streams(const Wiring &wiring, Scheduler &scheduler,
                 StreamBuffering buffering, const Observers &observers)
    : scheduler(scheduler), buffering(buffering), observers(observers) {
  rewire(wiring);
}

bool Streams::packetUnderWay() const {
  return std::ranges::any_of(
      arbiters, [](const ArbiterState &each) { return each.holder; });
}

void Streams::rewire(const Wiring &next) {
  current = &next;
  arbiters.assign(next.arbiters.size(), {});
  for (auto &[port, end] : sinks)
    end.sources.clear();
  for (auto &[port, source] : sources) {
    source.paths.clear();
    source.path = nullptr;
    source.arbitersHeld = 0;
  }
  for (const Route &route : next.routes) {
    StreamSource &source = sourceAt(route.source);
    StreamSource::Path &path =
        source.paths.emplace_back(StreamSource::Path{&route, {}});
    for (const Route::Sink &sink : route.sinks) {
      StreamSink &end = sinkAt(sink.port);
      end.capacity =
          std::max<uint64_t>(end.capacity, buffering == StreamBuffering::Least
                                               ? route.buffering.least
                                               : route.buffering.most);
      if (sink.port.kind == Port::Outside)
        end.capacity = UINT64_MAX;
      end.sources.push_back(&source);
      path.sinks.push_back(&end);
    }
  }
  for (auto &[port, source] : sources) {
    if (!source.paths.empty() && !source.paths.front().route->packetId)
      source.path = &source.paths.front();
    if (source.header)
      beginPacket(source, *source.header);
    if (source.owner)
      scheduler.wake(*source.owner);
  }
}

void Streams::describe(Snapshot &snapshot) const {
  for (const auto &[port, end] : sinks) {
    snapshot.fixed(end.buffered, end.open);
    snapshot.fixedList(end.named);
    end.senders.describe(snapshot);
  }
  for (const auto &[port, source] : sources)
    snapshot.fixed(source.path, source.arbitersHeld, source.header.has_value(),
                   source.headerUnknown);
  for (const ArbiterState &arbiter : arbiters) {
    snapshot.fixed(arbiter.holder);
    arbiter.waiting.describe(snapshot);
  }
}

StreamSink &Streams::sinkAt(const Port &port) {
  return sinks
      .try_emplace(port, StreamSink{port, static_cast<uint32_t>(sinks.size())})
      .first->second;
}

StreamSource &Streams::sourceAt(const Port &port) {
  return sources.try_emplace(port, StreamSource{port}).first->second;
}

void Streams::beginPacket(StreamSource &source, PacketHeader header) {
  source.header = header;
  source.headerInData = false;
  source.headerWord = headerWord(header, source.port.tile);
  // Inside a packet, or on a circuit, a header is a word like any other.
  if (source.path)
    return;
  for (const StreamSource::Path &path : source.paths)
    if (path.route->packetId == header.id)
      source.path = &path;
}

void Streams::takeHeader(StreamSource &source, Transfer &transfer) {
  const std::byte *data = transfer.read(1, scratch);
  source.headerUnknown = !data;
  if (!data)
    return;
  uint32_t word = 0;
  std::memcpy(&word, data, wordBytes);
  beginPacket(source, {word % packetIds});
  source.headerWord = word;
  source.headerInData = true;
  if (source.path)
    observers.tell(&Observer::sent, source, uint64_t{1});
}

void Streams::endPacket(StreamSource &source) {
  source.header.reset();
  source.headerUnknown = false;
  if (source.path && source.path->route->packetId)
    releaseArbiters(source);
}

void Streams::releaseArbiters(StreamSource &source) {
  observers.tell(&Observer::packetEnded, source);
  for (size_t i = 0; i < source.arbitersHeld; ++i) {
    ArbiterState &arbiter = arbiters[source.path->route->arbiters[i]];
    arbiter.holder = nullptr;
    arbiter.waiting.wakeAll(scheduler);
  }
  source.arbitersHeld = 0;
  source.path = nullptr;
}

bool Streams::waitIfFull(StreamSource &source, StreamSink &sink) {
  if (sink.room() > 0)
    return false;
  source.fullSink = &sink;
  sink.senders.add(*source.owner);
  return true;
}

bool Streams::sendHeader(StreamSource &source) {
  const Route &route = *source.path->route;
  for (; source.arbitersHeld < route.arbiters.size(); ++source.arbitersHeld) {
    uint32_t number = route.arbiters[source.arbitersHeld];
    if (arbiters[number].holder) {
      source.busyArbiter = number;
      arbiters[number].waiting.add(*source.owner);
      return false;
    }
    arbiters[number].holder = &source;
  }
  auto gets = [&](size_t index) {
    return !source.path->sinks[index]->outOfOrder &&
           (!route.packetId || route.sinks[index].keepsHeader);
  };
  for (size_t i = 0; i < route.sinks.size(); ++i)
    if (gets(i) && waitIfFull(source, *source.path->sinks[i]))
      return false;
  observers.tell(&Observer::packetBegan, source);
  for (size_t i = 0; i < route.sinks.size(); ++i) {
    StreamSink &sink = *source.path->sinks[i];
    if (gets(i))
      deliver(source, sink, reinterpret_cast<std::byte *>(&source.headerWord),
              1);
    if (sink.outOfOrder) {
      sink.named.push_back(source.header->descriptor);
      scheduler.wake(*sink.owner);
    }
  }
  source.header.reset();
  return true;
}

const std::byte *Streams::read(StreamSource &source, Transfer &transfer,
                               uint64_t words) {
  std::span<StreamSink *const> to = source.path->sinks;
  if (to.size() > 1 && transfer.canReadAhead() &&
      transfer.remaining() >= leastSharedWords &&
      transfer.remaining() <= longestMove)
    if (SharedWords *spare = spareBroadcast(source))
      transfer.readAhead(*spare);
  std::byte *place = to.size() == 1 && to.front()->open
                         ? to.front()->open->placeFor(transfer, words)
                         : nullptr;
  if (!place)
    return transfer.read(words, scratch);
  transfer.readInto(place, words);
  return place;
}

bool Streams::send(StreamSource &source, Transfer &transfer) {
  source.fullSink = nullptr;
  source.busyArbiter.reset();
  // A switch takes a packet's first word as its header, wherever that is from.
  if (!source.path && !source.paths.empty() && !source.header &&
      !source.headerUnknown && transfer.remaining() > 0)
    takeHeader(source, transfer);
  if (!source.path)
    return transfer.remaining() == 0 && !source.header && !source.headerUnknown;
  if (source.header && !sendHeader(source))
    return false;
  while (transfer.remaining() > 0) {
    uint64_t words = std::min(transfer.remaining(), longestMove);
    for (StreamSink *sink : source.path->sinks) {
      if (waitIfFull(source, *sink))
        return false;
      words = std::min(words, sink->room());
    }
    const std::byte *data = transfer.hasData() ? read(source, transfer, words)
                                               : transfer.read(words, scratch);
    SharedWords *owner = data ? transfer.ownerOfWords() : nullptr;
    observers.tell(&Observer::sent, source, words);
    for (StreamSink *sink : source.path->sinks)
      deliver(source, *sink, data, words, owner);
  }
  return true;
}

void Streams::deliver(const StreamSource &source, StreamSink &sink,
                      const std::byte *data, uint64_t words,
                      SharedWords *owner) {
  if (sink.port.kind == Port::Outside)
    return;
  observers.tell(&Observer::delivered, source, sink, words);
  if (sink.open) {
    uint64_t direct = std::min(words, sink.open->remaining());
    sink.open->write(data, direct, owner);
    observers.tell(&Observer::received, sink, direct);
    words -= direct;
    if (data)
      data += direct * wordBytes;
    if (sink.open->remaining() == 0) {
      sink.open = nullptr;
      scheduler.wake(*sink.owner);
    }
  }
  if ((data || sink.shared) && words > 0)
    keepValues(sink, data, words, owner);
  sink.buffered += words;
}

bool Streams::receive(StreamSink &sink, Transfer &transfer) {
  if (transfer.remaining() == 0)
    return true;
  if (sink.open)
    return false;
  uint64_t words = std::min(sink.buffered, transfer.remaining());
  if (sink.bytes.empty() && !sink.shared)
    transfer.write(nullptr, words);
  else
    giveValues(sink, transfer, words);
  sink.buffered -= words;
  if (words > 0)
    observers.tell(&Observer::received, sink, words);
  if (transfer.remaining() > 0)
    sink.open = &transfer;
  sink.senders.wakeAll(scheduler);
  return !sink.open;
}

} // namespace tileproof
