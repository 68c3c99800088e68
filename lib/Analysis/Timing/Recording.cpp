#include "Analysis/Timing/Recording.h"

#include "Analysis/Timing/Signals.h"
#include "Support/Wording.h"
#include "Trace/Encoder.h"
#include "Trace/Setup.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace tileproof {
namespace {

using trace::Interval;

/// Time for the last instruction's stop event to cross the array.
constexpr uint64_t afterEnd = 256;

std::vector<uint32_t> encode(Signals &signals, trace::UnitId unit,
                             uint64_t start, uint64_t end) {
  const Signal &stops = signals.named(unit, UnitField::StopEvent);
  auto stop = std::ranges::upper_bound(stops, start, {}, &Interval::start);
  uint64_t last = stop == stops.end() ? end : stop->start;

  // Each slot's bit flips where its signal does.
  std::map<uint64_t, uint8_t> flips;
  for (unsigned slot = 0; slot < slotCount; ++slot)
    for (Interval each : signals.named(unit, UnitField::SlotEvent, slot))
      for (uint64_t cycle : {each.start, each.end})
        flips[std::clamp(cycle, start + 1, last)] ^= 1U << slot;

  trace::Header header = {
      unit, static_cast<uint8_t>(
                signals.field(unit, UnitField::PacketId).value_or(0))};
  header.unit.kind = static_cast<trace::UnitKind>(
      signals.field(unit, UnitField::PacketType).value_or(0) & 3);
  trace::Encoder encoder(header, signals.timerAt(unit, start));
  uint8_t mask = 0;
  uint64_t since = 0;
  for (auto [cycle, bits] : flips) {
    if (mask != 0)
      encoder.record(since - start, mask, cycle - since);
    mask ^= bits;
    since = cycle;
  }
  if (stop != stops.end())
    encoder.stop(last - start);
  return encoder.finish();
}

std::vector<uint32_t> interleave(llvm::ArrayRef<std::vector<uint32_t>> units) {
  std::multimap<double, const uint32_t *> packets;
  for (const std::vector<uint32_t> &unit : units)
    for (size_t at = 0; at < unit.size(); at += trace::packetWords)
      packets.emplace(static_cast<double>(at) /
                          static_cast<double>(unit.size()),
                      &unit[at]);
  std::vector<uint32_t> words;
  for (auto [share, packet] : packets)
    words.insert(words.end(), packet, packet + trace::packetWords);
  return words;
}

} // namespace

Recording record(const Profile &profile, DispatchStart from) {
  bool isCut = profile.timelineEnd < profile.cycles;
  uint64_t end = isCut ? std::llround(profile.timelineEnd)
                       : std::llround(profile.cycles) + afterEnd;
  Signals signals(profile, end);
  Recording recording;
  uint64_t room = profile.traceWords - from.traceWords;
  uint64_t begin = std::llround(from.cycles);
  if (isCut && std::exchange(begin, 0) > 0)
    recording.warnings.emplace_back(
        "the timeline has reached its limit, so this is the trace of the "
        "first dispatch");
  std::vector<std::vector<uint32_t>> units;
  for (uint32_t index = 0; index < profile.device->tileCount(); ++index) {
    Coord tile = profile.device->tileAt(index);
    for (trace::UnitKind kind : unitsOf(profile.device->kindOf(tile))) {
      trace::UnitId unit = {tile, kind};
      if (signals.field(unit, UnitField::StartEvent).value_or(0) == 0)
        continue;
      const Signal &starts = signals.named(unit, UnitField::StartEvent);
      auto start = std::ranges::upper_bound(starts, begin, {}, &Interval::end);
      if (start == starts.end())
        recording.warnings.push_back(
            cat("the trace of ", unit, " never starts"));
      else if (signals.field(unit, UnitField::Mode).value_or(0) != 0)
        recording.warnings.push_back(
            cat("the trace of ", unit,
                " is left out: its mode records program counters"));
      else
        units.push_back(
            encode(signals, unit, std::max(start->start, begin), end));
    }
  }
  recording.words = interleave(units);
  if (units.empty())
    recording.warnings.emplace_back("the design records no trace");
  if (isCut && from.cycles == 0 && recording.words.size() <= room)
    recording.warnings.push_back(
        cat("the trace ends at cycle ", end,
            ", where the timeline has reached its limit"));
  if (recording.words.size() > room) {
    recording.warnings.push_back(cat(
        "the trace needs ", isCut ? "more than " : "",
        recording.words.size() * wordBytes, " bytes, and is cut off at the ",
        room * wordBytes, " that the host receives"));
    recording.words.resize(room);
  }
  auto warnOf = [&](const std::set<std::string> &names,
                    const std::string &what) {
    if (!names.empty())
      recording.warnings.push_back(
          what + listed(std::vector(names.begin(), names.end())));
  };
  warnOf(signals.unmodelled,
         "these events are not modelled, and so never recorded: ");
  warnOf(signals.cutShort, cat("these events are recorded only the first ",
                               mostPulses, " times: "));
  warnOf(profile.untimedKernels,
         "without --kernel-cycles, these kernels take one cycle: ");
  return recording;
}

} // namespace tileproof
