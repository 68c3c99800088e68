// Adds up a capture's cycles, without making its spans.

#include "Trace/Summary.h"

#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Parallel.h"

#include <map>

namespace tileproof::trace {
namespace {

/// Indexed by Activity.
constexpr std::array<std::string_view, activityCount> activityEvents = {
    "ACTIVE",       "INSTR_VECTOR", "LOCK_STALL",
    "STREAM_STALL", "MEMORY_STALL", "CASCADE_STALL"};

void findActivities(const UnitSetup &setup, const ByMask &cycles,
                    Usage &usage) {
  unsigned stalls = setup.slotsOf("GROUP_STALL");
  for (auto [index, event] : llvm::enumerate(activityEvents)) {
    unsigned slots = setup.slotsOf(event);
    if (slots != 0)
      usage.activities[index] = cycles.withAny(slots);
    if (static_cast<Activity>(index) >= Activity::LockStall)
      stalls |= slots;
  }
  if (stalls == 0)
    return;
  unsigned enabled = setup.slotsOf(activityEvents[0]);
  unsigned held = stalls | setup.slotsOf("DISABLED");
  usage.activities[0] = enabled == 0
                            ? usage.cycles - cycles.withAny(held)
                            : cycles.sum([&](unsigned mask) {
                                return (mask & enabled) && !(mask & held);
                              });
}

/// No train of pulses may cross an end of `window`.
Usage measure(const Unit &unit, Interval window, Outcome &outcome) {
  PulseReader reader(unit);
  auto [cycles, rises] = reader.tally(window);
  outcome = std::move(reader.outcome());

  Usage usage;
  usage.cycles = std::min(window.end, outcome.cycles + 1) - window.start;
  for (Interval gap : outcome.gaps)
    if (gap.start >= window.start && gap.end <= window.end)
      usage.cycles -= gap.cycles();
  for (unsigned slot = 0; slot < slotCount; ++slot) {
    usage.slotCycles[slot] = cycles.withAny(1U << slot);
    usage.slotCounts[slot] = rises.withAny(1U << slot);
  }
  findActivities(unit.setup, cycles, usage);
  return usage;
}

CallSummary summarizeCalls(const Unit &unit) {
  CallSummary calls;
  std::map<uint64_t, uint64_t> countByLength;
  Interval window;
  calls.broken = forEachCall(unit, [&](Interval first, uint64_t count) {
    if (calls.count == 0)
      window.start = first.start;
    window.end = first.start + first.cycles() * count + 1;
    countByLength[first.cycles()] += count;
    calls.count += count;
    calls.totalCycles += first.cycles() * count;
  });
  if (calls.count == 0)
    return calls;

  calls.minimum = countByLength.begin()->first;
  calls.maximum = countByLength.rbegin()->first;
  uint64_t seen = 0;
  for (auto length = countByLength.begin(); 2 * seen < calls.count; ++length) {
    calls.median = length->first;
    seen += length->second;
  }
  Outcome again;
  calls.during = measure(unit, window, again);
  return calls;
}

UnitSummary summarizeUnit(const Unit &unit) {
  UnitSummary summary;
  summary.unit = &unit;
  if (unit.mode == Mode::EventTime) {
    summary.usage = measure(unit, {1, UINT64_MAX}, summary.outcome);
  } else if (unit.mode == Mode::EventPc) {
    ByMask events = {};
    summary.outcome =
        readPcEvents(unit, [&](uint8_t mask, uint32_t, uint32_t count) {
          events[mask] += count;
        });
    for (unsigned slot = 0; slot < slotCount; ++slot)
      summary.usage.slotCounts[slot] = events.withAny(1U << slot);
  } else {
    summary.outcome = readOutcome(unit);
  }
  if (marksCalls(unit))
    summary.calls = summarizeCalls(unit);
  return summary;
}

void addWarnings(const UnitSummary &unit, Summary &summary) {
  const Outcome &outcome = unit.outcome;
  const Capture &capture = *summary.capture;
  auto warn = [&](const auto &...parts) {
    summary.warnings.push_back(cat(unit.unit->setup.id, parts...));
  };
  if (outcome.overruns > 0)
    warn(" overran ", counted(outcome.overruns, "time"),
         outcome.gaps.empty()
             ? ""
             : cat(" and lost ", counted(unit.lostCycles(), "cycle")),
         "; tracing fewer or rarer events avoids that");
  if (outcome.damagedWord)
    warn(" is damaged: what is at ", capture.file.place(*outcome.damagedWord),
         " ", outcome.damage, "; nothing of the unit from there on is decoded");
  if (outcome.undecodedWords > 0)
    warn(" has ", counted(outcome.undecodedWords, "word"),
         " with execution frames that are not decoded, as their meaning is not "
         "public; only starts, branches and jumps are");
}

/// One warning serves all units, as the cause is the buffer's.
void warnOfEarlyEnds(Summary &summary) {
  std::vector<std::string> names;
  for (const UnitSummary &unit : summary.units)
    if (!unit.outcome.stopped && !unit.outcome.damagedWord &&
        unit.unit->mode != Mode::Execution)
      names.push_back(cat(unit.unit->setup.id));
  if (names.empty())
    return;
  summary.warnings.push_back(cat(
      "the capture ends before the stop frame of ", listed(names),
      summary.capture->reachesEnd ? "; either the buffer was full, or the last "
                                    "packet was still on its way"
                                  : "; the buffer was not full, so probably "
                                    "just the last packet is missing"));
}

} // namespace

std::vector<unsigned> UnitSummary::slotsInUse() const {
  std::vector<unsigned> slots;
  for (unsigned slot = 0; slot < slotCount; ++slot)
    if (!unit->setup.slots[slot].event.empty() || usage.slotCounts[slot] > 0)
      slots.push_back(slot);
  return slots;
}

Summary summarize(const Capture &capture) {
  Summary summary = {&capture, std::vector<UnitSummary>(capture.units.size()),
                     capture.warnings};
  llvm::parallelFor(0, capture.units.size(), [&](size_t index) {
    summary.units[index] = summarizeUnit(capture.units[index]);
  });
  for (const UnitSummary &unit : summary.units)
    addWarnings(unit, summary);
  warnOfEarlyEnds(summary);
  return summary;
}

std::string percent(double share) { return llvm::formatv("{0:P1}", share); }

bool isPortRunning(const SlotSetup &slot) {
  return slot.event.starts_with("PORT_RUNNING_");
}

} // namespace tileproof::trace
