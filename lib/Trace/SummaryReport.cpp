// Prints a summary, for people and for programs.

#include "Trace/SummaryReport.h"

#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/TextReport.h"
#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace tileproof::trace {
namespace {

constexpr int formatVersion = 1;

struct ActivityName {
  llvm::StringLiteral text;
  llvm::StringLiteral json;
};

/// Indexed by Activity.
constexpr std::array<ActivityName, activityCount> activityNames = {{
    {"active", "active"},
    {"in vector instructions", "vector"},
    {"stalled on locks", "lock_stall"},
    {"stalled on streams", "stream_stall"},
    {"stalled on memory", "memory_stall"},
    {"stalled on the cascade", "cascade_stall"},
}};

void printCalls(const CallSummary &calls, llvm::raw_ostream &out) {
  out << "  " << counted(calls.count, "kernel call");
  if (calls.count > 0)
    out << llvm::formatv(": minimum {0}, median {1}, maximum {2} cycles",
                         calls.minimum, calls.median, calls.maximum);
  if (calls.broken.atGaps > 0)
    out << "; " << calls.broken.atGaps << " more left out for touching a gap";
  if (calls.broken.loneMarkers > 0)
    out << "; " << counted(calls.broken.loneMarkers, "marker")
        << " without a partner";
  out << '\n';
}

void printTable(const UnitSummary &unit, llvm::raw_ostream &out) {
  const Usage &usage = unit.usage;
  const UnitSetup &setup = unit.unit->setup;
  std::vector<unsigned> slots = unit.slotsInUse();
  if (slots.empty())
    return;
  size_t width = 0;
  for (auto [name, cycles] : llvm::zip(activityNames, usage.activities))
    width = std::max(width, cycles ? name.text.size() : 0);
  for (unsigned slot : slots)
    width = std::max(width, setup.slotName(slot).size());
  auto row = [&](llvm::StringRef name,
                 std::initializer_list<std::string> cells) {
    out << "  " << llvm::left_justify(printable(name), width);
    for (const std::string &cell : cells)
      out << ' ' << llvm::right_justify(cell, 11);
    out << '\n';
  };

  if (unit.unit->mode == Mode::EventPc) {
    row("", {"events"});
    for (unsigned slot : slots)
      row(setup.slotName(slot), {cat(usage.slotCounts[slot])});
    return;
  }
  row("", {"share", "cycles", "spans"});
  for (auto [name, cycles] : llvm::zip(activityNames, usage.activities))
    if (cycles)
      row(name.text, {percent(usage.share(*cycles)), cat(*cycles)});
  for (unsigned slot : slots)
    row(setup.slotName(slot),
        {percent(usage.share(usage.slotCycles[slot])),
         cat(usage.slotCycles[slot]), cat(usage.slotCounts[slot])});
}

void printUnit(const UnitSummary &unit, llvm::raw_ostream &out) {
  out << printable(unit.unit->setup.title());
  if (unit.unit->mode == Mode::EventTime)
    out << ": " << counted(unit.outcome.cycles, "cycle");
  else
    out << ": " << nameOf(unit.unit->mode) << " mode, which has no times";
  if (!unit.outcome.gaps.empty())
    out << ", " << unit.lostCycles() << " of them lost in "
        << counted(unit.outcome.gaps.size(), "gap");
  out << '\n';
  if (unit.calls)
    printCalls(*unit.calls, out);
  printTable(unit, out);
  out << '\n';
}

void printStrings(llvm::json::OStream &json, llvm::StringRef key,
                  llvm::ArrayRef<std::string> strings) {
  json.attributeArray(key, [&] {
    for (const std::string &string : strings)
      json.value(validUtf8(string));
  });
}

void printShare(llvm::json::OStream &json, llvm::StringRef key, double share) {
  json.attributeBegin(key);
  json.rawValue(llvm::formatv("{0:F6}", share).str());
  json.attributeEnd();
}

void printCalls(const CallSummary &calls, llvm::json::OStream &json) {
  json.attribute("count", calls.count);
  json.attribute("left_out", calls.broken.atGaps);
  json.attribute("lone_markers", calls.broken.loneMarkers);
  if (calls.count == 0)
    return;
  json.attribute("min", calls.minimum);
  json.attribute("median", calls.median);
  json.attribute("max", calls.maximum);
  json.attribute("total", calls.totalCycles);
}

void printSlot(const UnitSummary &unit, unsigned slot,
               llvm::json::OStream &json) {
  const SlotSetup &setup = unit.unit->setup.slots[slot];
  json.attribute("slot", slot);
  if (!setup.event.empty())
    json.attribute("event", validUtf8(setup.event));
  if (!setup.subject.empty())
    json.attribute("subject", validUtf8(setup.subject));
  json.attribute("count", unit.usage.slotCounts[slot]);
  if (unit.unit->mode != Mode::EventTime)
    return;
  json.attribute("cycles", unit.usage.slotCycles[slot]);
  printShare(json, "share", unit.usage.share(unit.usage.slotCycles[slot]));
}

void printUnit(const UnitSummary &unit, llvm::json::OStream &json) {
  const UnitSetup &setup = unit.unit->setup;
  json.attribute("col", setup.id.tile.column);
  json.attribute("row", setup.id.tile.row);
  json.attribute("unit", llvm::StringRef(unitName(setup.id.kind)));
  json.attribute("mode", llvm::StringRef(nameOf(unit.unit->mode)));
  printStrings(json, "kernels", setup.kernels);
  json.attribute("overruns", unit.outcome.overruns);
  json.attribute("stopped", unit.outcome.stopped);
  json.attribute("damaged", unit.outcome.damagedWord.has_value());
  if (unit.unit->mode == Mode::EventTime) {
    json.attribute("cycles", unit.outcome.cycles);
    json.attribute("lost_cycles", unit.lostCycles());
    json.attributeObject("shares", [&] {
      for (auto [name, cycles] :
           llvm::zip(activityNames, unit.usage.activities))
        if (cycles)
          printShare(json, name.json, unit.usage.share(*cycles));
    });
  }
  if (unit.calls)
    json.attributeObject("calls", [&] { printCalls(*unit.calls, json); });
  json.attributeArray("slots", [&] {
    for (unsigned slot : unit.slotsInUse())
      json.object([&] { printSlot(unit, slot, json); });
  });
}

} // namespace

void printSummaryText(const Summary &summary, llvm::raw_ostream &out) {
  if (int32_t shift = summary.capture->columnShift)
    out << "Columns are the design's; the capture's are shifted by " << shift
        << ".\n\n";
  for (const UnitSummary &unit : summary.units)
    printUnit(unit, out);
  out << printable(explainBottleneck(summary)) << '\n';
}

void printSummaryJson(const Summary &summary, llvm::raw_ostream &out) {
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attribute("version", formatVersion);
    json.attribute("column_shift", summary.capture->columnShift);
    json.attribute("dropped_packets", summary.capture->stalePackets);
    json.attributeArray("units", [&] {
      for (const UnitSummary &unit : summary.units)
        json.object([&] { printUnit(unit, json); });
    });
    json.attribute("bottleneck", validUtf8(explainBottleneck(summary)));
    printStrings(json, "warnings", summary.warnings);
  });
  out << '\n';
}

} // namespace tileproof::trace
