#include "Driver/Data/Tracer.h"

namespace tileproof::data {
namespace {

using Event = History::Event;

/// DMAs without locks could pass an element round for ever.
constexpr unsigned mostHops = 64;

/// The elements of one transfer are followed together.
class Tracer {
public:
  Tracer(const History &history, bool goesBack)
      : history(history), goesBack(goesBack) {}

  Ways run(std::span<const std::optional<Sighting>> elements);

private:
  struct Item {
    /// An address, or a byte of a stream.
    uint64_t place;
    uint32_t number;
  };
  using Items = std::vector<Item>;
  using Groups = std::map<Time, Items>;

  bool writes(const Event &event) const;
  Items take(const Event &event, Items &items) const;
  bool meet(Time time, Items &items, unsigned hops);
  void searchMemory(Items items, Time time, unsigned hops);
  void followStream(Time time, const Items &items, unsigned hops);
  std::optional<std::pair<const History::Stream *, uint64_t>>
  senderOf(const History::Stream &receiver, const Item &item);
  std::optional<std::pair<const History::Stream *, uint64_t>>
  receiverOf(uint32_t sender, uint64_t byte) const;

  const History &history;
  bool goesBack;
  uint32_t first = 0;
  Ways ways;
};

bool Tracer::writes(const Event &event) const {
  return event.kind == Event::Receive || event.kind == Event::HostWrite ||
         (event.kind == Event::Access && history.uses[event.what].writes);
}

/// Removes the items that an event touches, which are sorted, and gives them.
/// For a transfer, their places are then in its stream.
Tracer::Items Tracer::take(const Event &event, Items &items) const {
  std::map<size_t, uint64_t> found;
  auto visit = [&](uint64_t begin, uint64_t end, uint64_t newPlace) {
    for (auto item = std::ranges::lower_bound(items, begin, {}, &Item::place);
         item != items.end() && item->place < end; ++item)
      if (size_t index = item - items.begin();
          goesBack || !found.contains(index))
        found[index] = newPlace + item->place - begin;
  };
  auto misses = [&](uint64_t begin, uint64_t bytes) {
    return begin > items.back().place || begin + bytes <= items.front().place;
  };
  if (event.kind == Event::HostWrite) {
    visit(event.address, event.address + wordBytes, event.address);
  } else if (event.kind == Event::Access) {
    const History::BufferUse &use = history.uses[event.what];
    if (!misses(use.start, use.buffer->bytes))
      use.access->forEachRun(
          static_cast<int64_t>(event.words), use.buffer->bytes,
          [&](uint64_t from, uint64_t to) {
            visit(use.start + from, use.start + to, use.start + from);
          });
  } else if (const History::Move &move = history.moves[event.what];
             move.descriptor.circle.bytes != 0 ||
             !misses(event.address, move.extent)) {
    Circle circle = move.descriptor.circle;
    forEachRun(move.descriptor.pattern, 0, event.words,
               [&](uint64_t word, uint64_t words, uint64_t step) {
                 uint64_t byte = (event.position + step) * wordBytes;
                 uint64_t offset = word * wordBytes;
                 uint64_t bytes = words * wordBytes;
                 if (circle.bytes == 0)
                   return visit(event.address + offset,
                                event.address + offset + bytes, byte);
                 for (uint64_t done = 0; done < bytes; done += wordBytes) {
                   uint64_t address =
                       event.address - circle.start +
                       (circle.start + offset + done) % circle.bytes;
                   visit(address, address + wordBytes, byte + done);
                 }
               });
  }
  Items taken;
  for (auto [index, place] : found) {
    taken.push_back({place, items[index].number});
    items[index].number = UINT32_MAX;
  }
  if (!found.empty())
    std::erase_if(items, [](Item item) { return item.number == UINT32_MAX; });
  return taken;
}

/// Lets an event take its items. False if none is left.
bool Tracer::meet(Time time, Items &items, unsigned hops) {
  const Event &event = history[time];
  bool moves = event.kind == (goesBack ? Event::Receive : Event::Send);
  if (!moves && !writes(event))
    return true;
  Items taken = take(event, items);
  if (moves && !taken.empty())
    followStream(time, taken, hops);
  else if (goesBack)
    for (auto [address, number] : taken)
      ways.ends[number] = {WayEnd::Written, {address, time}};
  return !items.empty();
}

void Tracer::searchMemory(Items items, Time time, unsigned hops) {
  std::ranges::sort(items, {}, &Item::place);
  uint64_t address = items.front().place;
  bool isHost = History::isHost(address);
  // What the host's memory held in an earlier call says nothing.
  Time floor = isHost ? history.hostCallAt(time).start : 0;
  bool isKnown = !goesBack || floor >= history.oldest();
  for (auto [place, number] : items)
    ways.ends[number] = {isKnown && hops < mostHops ? WayEnd::Rests
                                                    : WayEnd::Forgotten,
                         {place, time}};
  if (hops >= mostHops || (isHost && !goesBack && hops > 0))
    return;
  const std::deque<Time> &times = history.timesAt(address);
  auto next = llvm::lower_bound(times, time);
  if (goesBack) {
    while (next != times.begin()) {
      --next;
      if (*next < floor || !meet(*next, items, hops))
        break;
    }
  } else {
    while (next != times.end() && meet(*next, items, hops))
      ++next;
  }
}

std::optional<std::pair<const History::Stream *, uint64_t>>
Tracer::senderOf(const History::Stream &receiver, const Item &item) {
  auto after = std::ranges::upper_bound(receiver.joins, item.place / wordBytes,
                                        {}, &History::Join::position);
  if (after == receiver.joins.begin())
    return std::nullopt;
  const History::Join &join = *std::prev(after);
  const History::Stream *sender =
      join.sender ? &history.streams[*join.sender] : nullptr;
  if (sender && sender->port.kind == Port::Dma)
    return {{sender, item.place + (join.sentAt - join.position) * wordBytes}};
  ways.ends[item.number] = {WayEnd::Port, {}, sender};
  return std::nullopt;
}

std::optional<std::pair<const History::Stream *, uint64_t>>
Tracer::receiverOf(uint32_t sender, uint64_t byte) const {
  for (const History::Stream &stream : history.streams)
    for (auto [index, join] : llvm::enumerate(stream.joins)) {
      uint64_t end = index + 1 < stream.joins.size()
                         ? stream.joins[index + 1].position
                         : stream.delivered;
      if (join.sender == sender &&
          byte / wordBytes - join.sentAt < end - join.position)
        return {{&stream, byte + (join.position - join.sentAt) * wordBytes}};
    }
  return std::nullopt;
}

void Tracer::followStream(Time time, const Items &items, unsigned hops) {
  const Event &near = history[time];
  uint32_t stream = history.moves[near.what].stream;
  Groups groups;
  for (const Item &item : items) {
    ways.ends[item.number] = {};
    if (item.number == first)
      ways.hops.push_back(
          {{history.addressInStream(near, item.place).value_or(0), time},
           item.place});
    auto other = goesBack ? senderOf(history.streams[stream], item)
                          : receiverOf(stream, item.place);
    std::optional<Time> far =
        other ? history.transferOf(*other->first, other->second) : std::nullopt;
    if (!far)
      continue;
    std::optional<uint64_t> address =
        history.addressInStream(history[*far], other->second);
    if (!address) {
      ways.ends[item.number] = {WayEnd::Padding, {0, *far}, other->first};
      continue;
    }
    if (item.number == first)
      ways.hops.push_back({{*address, *far}, other->second});
    groups[*far].push_back({*address, item.number});
  }
  for (auto &[far, group] : groups)
    searchMemory(std::move(group), goesBack ? far : far + 1, hops + 1);
}

Ways Tracer::run(std::span<const std::optional<Sighting>> elements) {
  ways.ends.assign(elements.size(), {WayEnd::Padding});
  Groups groups;
  for (auto [number, element] : llvm::enumerate(elements)) {
    if (!element)
      continue;
    if (groups.empty())
      first = number;
    groups[element->time].push_back(
        {element->address, static_cast<uint32_t>(number)});
  }
  for (auto &[time, items] : groups)
    searchMemory(std::move(items), time, 0);
  return std::move(ways);
}

} // namespace

Ways traceBack(const History &history,
               std::span<const std::optional<Sighting>> elements) {
  return Tracer(history, /*goesBack=*/true).run(elements);
}

Ways traceForward(const History &history,
                  std::span<const std::optional<Sighting>> elements) {
  return Tracer(history, /*goesBack=*/false).run(elements);
}

} // namespace tileproof::data
