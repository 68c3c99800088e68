// Finds a run's packets among tensors, unused buffer and what earlier runs
// left.

#include "Trace/Capture.h"

#include "Support/Wording.h"
#include "Trace/Readers.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace tileproof::trace {
namespace {

using Words = llvm::ArrayRef<Word>;

/// The part of a header word that names the unit, moved down to where a hash
/// table looks.
uint32_t unitBits(uint32_t header) {
  constexpr uint32_t mask =
      Header{{{127, 31}, UnitKind::MemTile}}.encode() & ~(1U << 31);
  return (header & mask) >> std::countr_zero(mask);
}

/// The mode, if the packet at `at` opens a run.
std::optional<Mode> openedMode(Words words, size_t at) {
  if (at + 1 >= words.size())
    return std::nullopt;
  std::optional<StartByte> start = StartByte::decode(words[at + 1] >> 24);
  return start && !start->restart ? std::optional(start->mode) : std::nullopt;
}

/// Packets that follow one another, but for zeros.
struct Chain {
  std::vector<uint32_t> packets;
  /// The word that is neither zero nor a header, if one ends the chain.
  std::optional<size_t> obstacle;
};

Chain followChain(Words words, size_t at) {
  Chain chain;
  while (at < words.size()) {
    if (words[at] == 0) {
      ++at;
    } else if (Header::decode(words[at])) {
      chain.packets.push_back(at);
      at += packetWords;
    } else {
      chain.obstacle = at;
      break;
    }
  }
  return chain;
}

/// A large tensor holds what looks like a first packet by chance, but hardly
/// with a second behind it.
std::optional<size_t> findFirstStart(Words words) {
  std::optional<size_t> lone;
  for (size_t at = 0; at < words.size(); ++at) {
    if (!Header::decode(words[at]) || !openedMode(words, at))
      continue;
    size_t next = at + packetWords;
    if (next >= words.size() || words[next] == 0 || Header::decode(words[next]))
      return at;
    lone = lone.value_or(at);
  }
  return lone;
}

/// The packets in the order of their arrival, if a run began near the end of
/// the buffer and went on at its start. Unused buffer must lie between the two
/// parts: without it, the first part looks just like an earlier run's tail.
std::optional<Chain> unwrap(Words words) {
  if (words.size() < packetWords || words[0] == 0 ||
      !Header::decode(words[words.size() - packetWords]))
    return std::nullopt;
  Chain chain = followChain(words, 0);
  std::vector<uint32_t> &packets = chain.packets;
  auto apart = [](uint32_t a, uint32_t b) { return b != a + packetWords; };
  auto beforeZeros = std::ranges::adjacent_find(packets, apart);
  if (chain.obstacle || beforeZeros == packets.end() ||
      packets.back() + packetWords != words.size())
    return std::nullopt;
  auto afterZeros = beforeZeros + 1;

  // Some unit must go on at the start without having stopped at the end.
  std::map<uint32_t, Unit> late;
  for (uint32_t at : llvm::make_range(afterZeros, packets.end())) {
    if (std::optional<Mode> mode = openedMode(words, at))
      late[unitBits(words[at])] = {{}, *mode, {}, words};
    if (auto unit = late.find(unitBits(words[at])); unit != late.end())
      unit->second.packets.push_back(at);
  }
  for (uint32_t at : llvm::make_range(packets.begin(), afterZeros)) {
    auto unit = late.extract(unitBits(words[at]));
    if (unit && !openedMode(words, at) && !readOutcome(unit.mapped()).stopped) {
      std::ranges::rotate(packets, afterZeros);
      return chain;
    }
  }
  return std::nullopt;
}

/// Warns of the chain's obstacle, and drops a packet that it puts in doubt.
void reportObstacle(Chain &chain, Capture &capture) {
  Words words = capture.file.words();
  size_t last = chain.packets.back();
  // Such a packet has taken the next one's header for payload.
  bool lacksWords =
      last + packetWords == *chain.obstacle && chain.packets.size() > 1 &&
      llvm::any_of(chain.packets, [&](uint32_t at) {
        return llvm::is_contained(words.slice(last + 1, packetWords - 1),
                                  words[at]);
      });
  if (lacksWords) {
    chain.packets.pop_back();
    capture.warnings.push_back(
        cat("the packet at ", capture.file.place(last),
            " lacks words, as when the host leaves out every zero; nothing "
            "from there on is decoded"));
    return;
  }
  capture.warnings.push_back(
      cat("the word 0x", llvm::utohexstr(words[*chain.obstacle], true, 8),
          " at ", capture.file.place(*chain.obstacle),
          " is not a packet header; nothing from there on is decoded"));
}

/// Gives each unit its packets of the chosen run. Returns how many runs there
/// are.
unsigned sortPackets(const Chain &chain, unsigned run, Capture &capture) {
  Words words = capture.file.words();
  struct Sender {
    unsigned starts = 0;
    size_t unit = 0;
  };
  llvm::DenseMap<uint32_t, Sender> senders;
  unsigned runs = 0;
  for (uint32_t at : chain.packets) {
    Sender &sender = senders[unitBits(words[at])];
    if (std::optional<Mode> mode = openedMode(words, at)) {
      runs = std::max(runs, ++sender.starts);
      if (sender.starts == run) {
        sender.unit = capture.units.size();
        capture.units.push_back({*Header::decode(words[at]), *mode, {}, words});
      }
    }
    if (sender.starts == 0)
      ++capture.stalePackets;
    else if (sender.starts == run)
      capture.units[sender.unit].packets.push_back(at);
  }

  // Before the chain, only a known unit's header tells a packet from a tensor.
  for (size_t at = std::ranges::min(chain.packets); at >= packetWords;
       ++capture.stalePackets) {
    at -= packetWords;
    if (!Header::decode(words[at]) || !senders.contains(unitBits(words[at])))
      break;
  }
  std::ranges::sort(capture.units, {},
                    [](const Unit &unit) { return unit.header.unit; });
  return runs;
}

UnitId shifted(UnitId id, int32_t columns) {
  id.tile.column += columns;
  return id;
}

/// Takes the shift under which the most units agree with the design, packet ids
/// first. The leftmost units alone would mislead if one of them sent nothing.
int32_t findColumnShift(const Setup &setup, std::vector<std::string> &warnings,
                        llvm::ArrayRef<Unit> units) {
  std::map<int32_t, std::pair<unsigned, unsigned>> votes;
  for (const Unit &unit : units) {
    for (const UnitSetup &configured : setup) {
      int32_t shift = unit.header.unit.tile.column - configured.id.tile.column;
      if (shift < 0 || shifted(configured.id, shift) != unit.header.unit)
        continue;
      votes[shift].first += configured.packetId == unit.header.packetId;
      ++votes[shift].second;
    }
  }
  if (votes.empty())
    return 0;
  auto best = std::ranges::max_element(votes, llvm::less_second());
  if (llvm::count(llvm::make_second_range(votes), best->second) > 1)
    warnings.push_back(cat("several column shifts fit the design, and ",
                           best->first,
                           " is taken; --column-shift chooses another"));
  return best->first;
}

void applySetup(const CaptureOptions &options, Capture &capture) {
  capture.columnShift =
      options.columnShift
          ? *options.columnShift
          : findColumnShift(options.setup, capture.warnings, capture.units);
  for (Unit &unit : capture.units) {
    UnitId id = shifted(unit.header.unit, -capture.columnShift);
    auto configured = std::ranges::find(options.setup, id, &UnitSetup::id);
    unit.setup =
        configured == options.setup.end() ? UnitSetup{id} : *configured;
    if (configured == options.setup.end() && !options.setup.empty())
      capture.warnings.push_back(
          cat("the design does not trace ", id, ", so its slots are numbered"));
  }
  for (const UnitSetup &configured : options.setup)
    if (llvm::none_of(capture.units, [&](const Unit &unit) {
          return unit.setup.id == configured.id;
        }))
      capture.warnings.push_back(cat("the design traces ", configured.id,
                                     ", but the capture has nothing from it"));
}

std::string explainAbsence(const CaptureFile &file) {
  Words words = file.words();
  if (!file.textFault().empty())
    return file.textFault();
  if (llvm::all_of(words, [](Word word) { return word == 0; }))
    return cat(
        "it holds no packets, and ", words.empty() ? "is empty" : "only zeros",
        ". Usually the host saved another buffer than the trace goes to, or "
        "did not sync it from the device; the start event never fired; or the "
        "trace is shorter than the 64 bytes that the DMA writes at a time");
  return cat("its ", counted(words.size(), "word"),
             " hold no packet with a start frame. Usually the host saved "
             "another buffer than the trace goes to, or the wrong part of it; "
             "or the trace's packet flow lacks keep_pkt_header");
}

} // namespace

llvm::Expected<Capture> Capture::open(CaptureFile file,
                                      const CaptureOptions &options) {
  Capture capture = {std::move(file)};
  Words words = capture.file.words();
  std::optional<size_t> first = findFirstStart(words);
  if (!first)
    return llvm::createStringError(explainAbsence(capture.file));

  std::optional<Chain> unwrapped = unwrap(words);
  Chain chain = unwrapped ? std::move(*unwrapped) : followChain(words, *first);
  if (unwrapped)
    capture.warnings.push_back(
        cat("the trace wraps around the end of the buffer, and is read from ",
            capture.file.place(chain.packets.front())));
  if (chain.obstacle)
    reportObstacle(chain, capture);
  else if (!capture.file.textFault().empty())
    capture.warnings.push_back(capture.file.textFault() +
                               "; nothing from there on is decoded");
  else
    capture.reachesEnd = chain.packets.back() + packetWords >= words.size();

  unsigned runs = sortPackets(chain, options.run, capture);
  if (capture.units.empty())
    return llvm::createStringError(cat("it holds ", counted(runs, "run"),
                                       ", so there is no run ", options.run));
  if (runs > 1)
    capture.warnings.push_back(
        cat("the capture holds ", runs, " runs, and this is the ",
            ordinal(options.run), "; --run chooses another"));
  if (capture.stalePackets > 0)
    capture.warnings.push_back(
        cat("dropped ", counted(capture.stalePackets, "packet"),
            " that no start frame precedes, probably an earlier run's"));
  applySetup(options, capture);
  return capture;
}

} // namespace tileproof::trace
