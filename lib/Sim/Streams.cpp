#include "Sim/Streams.h"

#include <bit>
#include <cstring>

namespace tileproof {
namespace {

/// Bounds the scratch memory that a reordering sender needs.
constexpr uint64_t longestMove = uint64_t{1} << 16;

uint32_t headerWord(PacketHeader header, Coord source) {
  uint32_t word = header.id | header.type << 12 |
                  static_cast<uint32_t>(source.row) << 16 |
                  static_cast<uint32_t>(source.column) << 21;
  return std::popcount(word) % 2 == 0 ? word | 1U << 31 : word;
}

} // namespace

Streams::Streams(const Wiring &wiring, Scheduler &scheduler, Slack slack,
                 const Observers &observers)
    : scheduler(scheduler), slack(slack), observers(observers) {
  rewire(wiring);
}

bool Streams::packetUnderWay() const {
  return std::ranges::any_of(
      arbiters, [](const ArbiterState &each) { return each.holder; });
}

void Streams::rewire(const Wiring &next) {
  current = &next;
  arbiters.assign(next.arbiters.size(), {});
  for (auto &[port, end] : inlets)
    end.sources.clear();
  for (auto &[port, source] : outlets) {
    source.paths.clear();
    source.path = nullptr;
    source.arbitersHeld = 0;
  }
  for (const Route &route : next.routes) {
    Outlet &source = outlet(route.source);
    Outlet::Path &path = source.paths.emplace_back(Outlet::Path{&route, {}});
    for (const Route::Sink &sink : route.sinks) {
      Inlet &end = inlet(sink.port);
      end.capacity = std::max<uint64_t>(end.capacity, slack == Slack::Least
                                                          ? route.slack.least
                                                          : route.slack.most);
      if (sink.port.kind == Port::Outside)
        end.capacity = UINT64_MAX;
      // Control packets come as data, headers and all, if need be.
      source.headersInData |=
          sink.port.kind == Port::Control || source.port.kind == Port::Core;
      end.sources.push_back(&source);
      path.inlets.push_back(&end);
    }
  }
  for (auto &[port, source] : outlets) {
    if (!source.paths.empty() && !source.paths.front().route->packetId)
      source.path = &source.paths.front();
    if (source.header)
      beginPacket(source, *source.header);
    if (source.owner)
      scheduler.wake(*source.owner);
  }
}

void Streams::describe(Snapshot &snapshot) const {
  for (const auto &[port, end] : inlets) {
    snapshot.fixed(end.buffered, end.open);
    snapshot.fixedList(end.named);
    end.senders.describe(snapshot);
  }
  for (const auto &[port, source] : outlets)
    snapshot.fixed(source.path, source.arbitersHeld, source.header.has_value(),
                   source.headerUnknown);
  for (const ArbiterState &arbiter : arbiters) {
    snapshot.fixed(arbiter.holder);
    arbiter.waiting.describe(snapshot);
  }
}

Inlet &Streams::inlet(const Port &port) {
  return inlets
      .try_emplace(port, Inlet{port, static_cast<uint32_t>(inlets.size())})
      .first->second;
}

Outlet &Streams::outlet(const Port &port) {
  return outlets.try_emplace(port, Outlet{port}).first->second;
}

void Streams::beginPacket(Outlet &outlet, PacketHeader header) {
  outlet.header = header;
  outlet.headerWord = headerWord(header, outlet.port.tile);
  // Inside a packet, or on a circuit, a header is a word like any other.
  if (outlet.path)
    return;
  for (const Outlet::Path &path : outlet.paths)
    if (path.route->packetId == header.id)
      outlet.path = &path;
}

void Streams::takeHeader(Outlet &outlet, Transfer &transfer) {
  const std::byte *data = transfer.read(1, scratch);
  outlet.headerUnknown = !data;
  if (!data)
    return;
  uint32_t word = 0;
  std::memcpy(&word, data, wordBytes);
  beginPacket(outlet, {word % packetIds});
  outlet.headerWord = word;
}

void Streams::endPacket(Outlet &outlet) {
  outlet.header.reset();
  if (!outlet.path || !outlet.path->route->packetId)
    return;
  observers.tell(&Observer::packetEnded, outlet);
  for (size_t i = 0; i < outlet.arbitersHeld; ++i) {
    ArbiterState &arbiter = arbiters[outlet.path->route->arbiters[i]];
    arbiter.holder = nullptr;
    arbiter.waiting.wakeAll(scheduler);
  }
  outlet.arbitersHeld = 0;
  outlet.path = nullptr;
}

bool Streams::waitIfFull(Outlet &outlet, Inlet &inlet) {
  if (inlet.room() > 0)
    return false;
  outlet.fullInlet = &inlet;
  inlet.senders.add(*outlet.owner);
  return true;
}

bool Streams::sendHeader(Outlet &outlet) {
  const Route &route = *outlet.path->route;
  for (; outlet.arbitersHeld < route.arbiters.size(); ++outlet.arbitersHeld) {
    uint32_t number = route.arbiters[outlet.arbitersHeld];
    if (arbiters[number].holder) {
      outlet.busyArbiter = number;
      arbiters[number].waiting.add(*outlet.owner);
      return false;
    }
    arbiters[number].holder = &outlet;
  }
  auto gets = [&](size_t sink) {
    return !outlet.path->inlets[sink]->outOfOrder &&
           (!route.packetId || route.sinks[sink].keepsHeader);
  };
  for (size_t i = 0; i < route.sinks.size(); ++i)
    if (gets(i) && waitIfFull(outlet, *outlet.path->inlets[i]))
      return false;
  observers.tell(&Observer::packetBegan, outlet);
  for (size_t i = 0; i < route.sinks.size(); ++i) {
    Inlet &inlet = *outlet.path->inlets[i];
    if (gets(i))
      deliver(outlet, inlet, reinterpret_cast<std::byte *>(&outlet.headerWord),
              1);
    if (inlet.outOfOrder) {
      inlet.named.push_back(outlet.header->descriptor);
      scheduler.wake(*inlet.owner);
    }
  }
  outlet.header.reset();
  return true;
}

bool Streams::send(Outlet &outlet, Transfer &transfer) {
  outlet.fullInlet = nullptr;
  outlet.busyArbiter.reset();
  if (!outlet.path && outlet.headersInData && !outlet.header &&
      !outlet.headerUnknown && transfer.remaining() > 0)
    takeHeader(outlet, transfer);
  if (!outlet.path)
    return transfer.remaining() == 0 && !outlet.header && !outlet.headerUnknown;
  if (outlet.header && !sendHeader(outlet))
    return false;
  while (transfer.remaining() > 0) {
    uint64_t words = std::min(transfer.remaining(), longestMove);
    for (Inlet *inlet : outlet.path->inlets) {
      if (waitIfFull(outlet, *inlet))
        return false;
      words = std::min(words, inlet->room());
    }
    const std::byte *data = transfer.read(words, scratch);
    observers.tell(&Observer::sent, outlet, words);
    for (Inlet *inlet : outlet.path->inlets)
      deliver(outlet, *inlet, data, words);
  }
  return true;
}

void Streams::deliver(const Outlet &outlet, Inlet &inlet, const std::byte *data,
                      uint64_t words) {
  if (inlet.port.kind == Port::Outside)
    return;
  observers.tell(&Observer::delivered, outlet, inlet, words);
  if (inlet.open) {
    uint64_t direct = std::min(words, inlet.open->remaining());
    inlet.open->write(data, direct);
    observers.tell(&Observer::received, inlet, direct);
    words -= direct;
    if (data)
      data += direct * wordBytes;
    if (inlet.open->remaining() == 0) {
      inlet.open = nullptr;
      scheduler.wake(*inlet.owner);
    }
  }
  if (data && words > 0) {
    inlet.bytes.resize(inlet.buffered * wordBytes);
    inlet.bytes.insert(inlet.bytes.end(), data, data + words * wordBytes);
  }
  inlet.buffered += words;
}

bool Streams::receive(Inlet &inlet, Transfer &transfer) {
  if (transfer.remaining() == 0)
    return true;
  if (inlet.open)
    return false;
  uint64_t words = std::min(inlet.buffered, transfer.remaining());
  if (inlet.bytes.empty()) {
    transfer.write(nullptr, words);
  } else {
    inlet.bytes.resize(inlet.buffered * wordBytes);
    transfer.write(inlet.bytes.data(), words);
    inlet.bytes.erase(inlet.bytes.begin(),
                      inlet.bytes.begin() +
                          static_cast<ptrdiff_t>(words * wordBytes));
  }
  inlet.buffered -= words;
  if (words > 0)
    observers.tell(&Observer::received, inlet, words);
  if (transfer.remaining() > 0)
    inlet.open = &transfer;
  inlet.senders.wakeAll(scheduler);
  return !inlet.open;
}

} // namespace tileproof
