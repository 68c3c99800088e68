#include "Driver/Data/WayBack.h"

#include "Support/Wording.h"

#include "llvm/Support/SaveAndRestore.h"

namespace tileproof::data {
namespace {

using Step = History::Event;

constexpr size_t mostNotes = 40;
/// How far before a store the loads are looked for that it depends on.
constexpr Time nearEvents = 100'000;

class Teller {
public:
  Teller(const History &history, const Agreement &agreement)
      : history(history), agreement(agreement) {}

  WayBack run(Sighting element);

private:
  void note(OpId at, std::string text);
  bool isFull() const { return way.notes.size() >= mostNotes; }
  const History::BufferUse &useAt(Time time) const {
    return history.uses[history[time].what];
  }
  std::string agreed(const PayloadInfo &fifo, bool produces, Coord tile) const;
  std::string nameOfTile(const History::Stream &stream) const;
  std::string nameOfObject(Time access) const;
  std::string nameOfOp(Time access) const;
  std::string summaryOf(std::span<const WayEnd> ends) const;
  std::vector<Time> operandsOf(Time call) const;
  std::optional<Time> lastAccess(const History::BufferUse &use, uint32_t number,
                                 Time before) const;

  bool tellHop(const Hop &hop, bool isFirst);
  void tellWay(const Ways &ways, bool isFirst = false);
  void tellRest(Sighting where, bool hasMoved);
  void tellWrite(Sighting where);
  void tellInput(Time access, const std::string &subject, uint64_t index,
                 bool isOnlyOne);
  void tellEarlierWrite(Sighting where);

  const History &history;
  const Agreement &agreement;
  std::set<Time> told;
  /// The reorderings on the branch of the way that is being told.
  std::vector<Note> branch;
  WayBack way;
};

void Teller::note(OpId at, std::string text) {
  if (way.notes.size() == mostNotes)
    way.notes.push_back({at, "the way goes on from here"});
  else if (!isFull())
    way.notes.push_back({at, std::move(text)});
}

std::string Teller::agreed(const PayloadInfo &fifo, bool produces,
                           Coord tile) const {
  return agreement ? agreement(fifo, produces, tile) : "";
}

std::string Teller::nameOfTile(const History::Stream &stream) const {
  Coord tile = stream.port.tile;
  bool isMemory =
      stream.configuration->device->kindOf(tile) == TileKind::Memory;
  return cat(isMemory ? "mem tile " : "tile ", tile);
}

std::string Teller::nameOfObject(Time access) const {
  const History::BufferUse &use = useAt(access);
  return use.end ? cat("object ", history[access].position, " of ",
                       use.end->fifo.name)
                 : use.buffer->name;
}

std::string Teller::nameOfOp(Time access) const {
  const Catalog::Call *call = history.catalog.callAt(useAt(access).access->at);
  if (!call)
    return "this op";
  return cat("this call of @", call->name,
             call->line.empty() ? "" : cat(" (", call->line, ")"));
}

/// What the host's part of them is, and who has made the rest.
std::string Teller::summaryOf(std::span<const WayEnd> ends) const {
  std::map<std::string, std::pair<Shape, std::vector<int64_t>>> ofHost;
  std::set<Coord> cores;
  bool hasPadding = false;
  for (const WayEnd &end : ends) {
    hasPadding |= end.kind == WayEnd::Padding;
    if (end.kind == WayEnd::Rests && History::isHost(end.where.address)) {
      History::Element element = history.elementAt(end.where);
      auto &[shape, indices] = ofHost[element.array];
      shape = element.type.shape;
      indices.push_back(static_cast<int64_t>(element.index));
    } else if (end.kind == WayEnd::Written &&
               history[end.where.time].kind == Step::Access) {
      cores.insert(useAt(end.where.time).core);
    }
  }
  std::vector<std::string> parts;
  parts.reserve(ofHost.size());
  for (auto &[array, elements] : ofHost)
    parts.push_back(
        cat(spellElements(std::move(elements.second), elements.first), " of ",
            array));
  for (Coord core : cores)
    parts.push_back(cat("results of core ", core));
  if (hasPadding)
    parts.emplace_back("padding");
  return listed(parts);
}

/// A call's accesses are told together, in the order of its operands.
std::vector<Time> Teller::operandsOf(Time call) const {
  const History::BufferUse &own = useAt(call);
  auto follows = [&](Time time) {
    if (history[time - 1].kind != Step::Access ||
        history[time].kind != Step::Access)
      return false;
    const History::BufferUse &before = useAt(time - 1);
    const History::BufferUse &after = useAt(time);
    return before.core == own.core && after.core == own.core &&
           before.access->firstOfOp == after.access->firstOfOp &&
           before.access->number < after.access->number;
  };
  Time first = call;
  while (first > history.oldest() && follows(first))
    --first;
  std::vector<Time> all = {first};
  while (all.back() + 1 < history.now() && follows(all.back() + 1))
    all.push_back(all.back() + 1);
  return all;
}

std::optional<Time> Teller::lastAccess(const History::BufferUse &use,
                                       uint32_t number, Time before) const {
  for (Time time = before;
       time > history.oldest() && before - time + 1 < nearEvents;) {
    --time;
    if (history[time].kind == Step::Access && useAt(time).core == use.core &&
        useAt(time).access->number == number)
      return time;
  }
  return std::nullopt;
}

/// False if what comes before it is known to be right.
bool Teller::tellHop(const Hop &hop, bool isFirst) {
  const Step &event = history[hop.where.time];
  const History::Move &move = history.moves[event.what];
  const History::Stream &stream = history.streams[move.stream];
  const PayloadInfo &fifo = stream.fifo();
  std::string name = stream.configuration->nameOfPort(stream.port);
  OpId at = move.descriptor.at;
  bool sends = event.kind == Step::Send;
  bool isHost = History::isHost(hop.where.address);
  History::Element element = history.elementAt(hop.where);
  way.stages.insert(name);
  if (isHost)
    way.stages.insert(element.array);
  bool isReordered = reorders(move.descriptor);
  Note what = {
      at, isHost ? "this transfer"
                 : cat("the ", sends ? "producer" : "consumer", " of ", name)};
  if (isReordered && !llvm::is_contained(way.reorderings, what))
    way.reorderings.push_back(what);
  if (isReordered)
    branch.push_back(what);

  std::string object =
      fifo.objectBytes == 0
          ? name
          : cat("object ", hop.byte / fifo.objectBytes, " of ", name);
  std::string file = isFirst ? "" : agreed(fifo, sends, stream.port.tile);
  std::string ending = cat(isReordered ? ", changing the order" : "",
                           file.empty() ? "" : "; there it agrees with ", file);
  if (isHost && sends)
    note(at, cat("this transfer read it from ", element.text(), ", for ",
                 object, ending));
  else if (isHost)
    note(at, cat("this transfer wrote it, from ", object, ending));
  else if (sends)
    note(at, cat(nameOfTile(stream), " sent it from ", element.text(), ", in ",
                 object, ending));
  else if (!ending.empty() || isFirst)
    note(at, cat(nameOfTile(stream), " received it in ", object, ", as ",
                 element.text(), ending));
  return file.empty();
}

void Teller::tellRest(Sighting where, bool hasMoved) {
  History::Element element = history.elementAt(where);
  if (History::isHost(where.address)) {
    if (!hasMoved)
      note(history.hostCallAt(where.time).at,
           "no transfer has written it, so it is what the host put there");
    return;
  }
  if (!element.buffer || !element.buffer->initial.empty())
    return note(element.buffer ? element.buffer->at : OpId(),
                cat("it is what ", element.text(), " starts as"));
  const std::deque<Time> &times = history.timesAt(where.address);
  for (Time time : llvm::reverse(llvm::make_range(
           times.begin(), llvm::lower_bound(times, where.time))))
    if (history[time].kind == Step::Access &&
        useAt(time).buffer == element.buffer && !useAt(time).writes) {
      const CoreAccess &access = *useAt(time).access;
      const Catalog::Call *call = history.catalog.callAt(access.at);
      size_t index = access.number - access.firstOfOp;
      if (call && index < call->operands.size() && !told.contains(time))
        return note(access.at, cat("nothing has written it: ", nameOfOp(time),
                                   " got ", nameOfObject(time), " as operand ",
                                   call->operands[index].number,
                                   ", which the kernel only reads"));
    }
  note(element.buffer->at, cat("nothing has written ", element.text()));
}

void Teller::tellWay(const Ways &ways, bool isFirst) {
  llvm::SaveAndRestore before(branch);
  for (const Hop &hop : ways.hops)
    if (!tellHop(hop, std::exchange(isFirst, false)))
      return;
  const WayEnd &end = ways.ends.front();
  OpId last = way.notes.empty() ? OpId() : way.notes.back().at;
  if (end.kind == WayEnd::Rests) {
    if (History::isHost(end.where.address) && !ways.hops.empty())
      way.inputs.push_back({last, history.elementAt(end.where), branch});
    tellRest(end.where, !ways.hops.empty());
  } else if (end.kind == WayEnd::Written) {
    tellWrite(end.where);
  } else if (end.kind == WayEnd::Padding) {
    note(history.moves[history[end.where.time].what].descriptor.at,
         cat("it is padding that ", nameOfTile(*end.stream), " has added"));
  } else if (end.kind == WayEnd::Port) {
    note(last, end.stream ? cat("it came from ", end.stream->port,
                                ", whose words are not followed")
                          : "it is a part of a packet's header");
  } else {
    note(last, "what came before that is too long ago, and has not been kept");
  }
}

/// `index` is the element to follow, and `isOnlyOne` says that no other counts.
void Teller::tellInput(Time access, const std::string &subject, uint64_t index,
                       bool isOnlyOne) {
  const History::BufferUse &use = useAt(access);
  ArrayType type = history.catalog.typeOf(*use.buffer);
  std::vector<std::optional<Sighting>> elements;
  std::vector<int64_t> indices;
  use.access->forEachRun(
      static_cast<int64_t>(history[access].words), use.buffer->bytes,
      [&](uint64_t from, uint64_t to) {
        for (; from < to; from += type.elementBytes) {
          elements.emplace_back(Sighting{use.start + from, access});
          indices.push_back(static_cast<int64_t>(from / type.elementBytes));
        }
      });
  if (elements.empty() || isFull())
    return;
  told.insert(access);
  size_t chosen = std::min<size_t>(index, elements.size() - 1);
  std::swap(elements.front(), elements[chosen]);
  std::string followed = spellIndex(indices[chosen], type.shape);
  if (isOnlyOne) {
    elements.resize(1);
    indices = {indices[chosen]};
  }
  std::string text = cat(subject,
                         indices.size() == type.elementCount()
                             ? ""
                             : cat(spellElements(indices, type.shape), " of "),
                         nameOfObject(access));
  Ways ways = traceBack(history, elements);
  if (std::string summary = summaryOf(ways.ends);
      !summary.empty() && elements.size() > 1)
    text += cat(", with ", summary);
  if (use.end)
    way.stages.insert(use.end->fifo.name);
  if (std::string file =
          use.end ? agreed(use.end->fifo, use.end->produces, use.core) : "";
      !file.empty())
    return note(use.access->at, cat(text, "; that agrees with ", file));
  note(use.access->at,
       cat(text, elements.size() > 1
                     ? cat("; its element ", followed, " came as follows")
                     : ""));
  tellWay(ways);
}

/// For an op that may have kept or used what was there.
void Teller::tellEarlierWrite(Sighting where) {
  const History::BufferUse &use = useAt(where.time);
  uint64_t object = history[where.time].position;
  bool isRepeated = false;
  for (Sighting from = where;; isRepeated = true) {
    Ways ways = traceBack(history, std::array{std::optional(from)});
    const WayEnd &end = ways.ends.front();
    bool byCore = ways.hops.empty() && end.kind == WayEnd::Written &&
                  history[end.where.time].kind == Step::Access;
    // A producer's object holds nothing of use until it is written.
    if (use.end && use.end->produces &&
        !(byCore && history[end.where.time].position == object))
      ways.ends.clear();
    if (byCore && !ways.ends.empty() &&
        useAt(end.where.time).access->at == use.access->at) {
      from = end.where;
      continue;
    }
    if (isRepeated)
      note(use.access->at,
           cat("earlier calls here had ", nameOfObject(where.time), " too"));
    if (ways.ends.empty() || (ways.hops.empty() && end.kind != WayEnd::Written))
      return;
    note(use.access->at, cat("before that, its place in ",
                             nameOfObject(where.time), " was set as follows"));
    return tellWay(ways);
  }
}

void Teller::tellWrite(Sighting where) {
  const Step &event = history[where.time];
  History::Element element = history.elementAt(where);
  if (event.kind == Step::HostWrite)
    return note(history.hostOps[event.what],
                cat("the host wrote it here, as ", element.text()));
  const History::BufferUse &use = useAt(where.time);
  const CoreAccess &access = *use.access;
  if (use.end)
    way.stages.insert(use.end->fifo.name);
  note(access.at,
       cat("core ", use.core, " wrote it with ", nameOfOp(where.time),
           ", as element ", spellIndex(element.index, element.type.shape),
           " of ", nameOfObject(where.time)));
  if (!way.maker)
    way.maker = {access.at, cat(nameOfOp(where.time), " on core ", use.core)};
  if (isFull() || !told.insert(where.time).second)
    return;
  // How many of the elements that the op writes come before it.
  uint64_t index = 0;
  access.forEachRun(static_cast<int64_t>(event.words), use.buffer->bytes,
                    [&](uint64_t from, uint64_t to) {
                      index += std::clamp(where.address - use.start, from, to) -
                               from;
                    });
  index /= element.type.elementBytes;

  const Catalog::Call *call = history.catalog.callAt(access.at);
  for (Time other : operandsOf(where.time)) {
    const History::BufferUse &input = useAt(other);
    size_t number = input.access->number - input.access->firstOfOp;
    if (other == where.time ||
        (input.writes && input.end && input.end->produces))
      continue;
    if (call && number < call->operands.size())
      tellInput(other,
                cat("operand ", call->operands[number].number, " of @",
                    call->name, " was "),
                index, /*isOnlyOne=*/false);
    else
      tellInput(other, "the op read ", index, /*isOnlyOne=*/false);
  }
  for (auto [number, kind] : access.sources)
    if (std::optional<Time> read = lastAccess(use, number, where.time))
      tellInput(*read, cat("for that, core ", use.core, " read "), index,
                kind == CoreAccess::Source::Elementwise);
  if (call)
    tellEarlierWrite(where);
}

WayBack Teller::run(Sighting element) {
  Ways ways = traceBack(history, std::array{std::optional(element)});
  const WayEnd &end = ways.ends.front();
  way.isForgotten = end.kind == WayEnd::Forgotten;
  if (!ways.hops.empty())
    way.writtenAt = ways.hops.front().where.time;
  else if (end.kind == WayEnd::Written)
    way.writtenAt = end.where.time;
  tellWay(ways, /*isFirst=*/true);
  return std::move(way);
}

} // namespace

bool reorders(const BufferDescriptor &descriptor) {
  uint64_t steps = 1;
  uint64_t span = 0;
  for (const Dimension &dimension : descriptor.pattern) {
    if (steps >= descriptor.length)
      break;
    if (dimension.wrap != 1 && dimension.stride <= span)
      return true;
    if (dimension.wrap == 0)
      break;
    span += uint64_t{dimension.wrap - 1} * dimension.stride;
    steps *= dimension.padBefore + dimension.wrap + dimension.padAfter;
  }
  return false;
}

WayBack findWayBack(const History &history, Sighting element,
                    const Agreement &agreement) {
  return Teller(history, agreement).run(element);
}

} // namespace tileproof::data
