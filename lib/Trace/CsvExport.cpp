// The three tables: spans, program counters, and steps of execution.

#include "Support/Wording.h"
#include "Trace/Export.h"
#include "Trace/RowWriter.h"
#include "Trace/Spans.h"

namespace tileproof::trace {
namespace {

/// Calls `printRows` for each unit in the mode, with what its rows start with.
void printTable(
    const Capture &capture, Mode mode, std::string_view columns,
    llvm::raw_ostream &out,
    llvm::function_ref<void(const Unit &, const std::string &, RowWriter &)>
        printRows) {
  RowWriter rows(out);
  rows.write("col,row,unit,", columns, "\n");
  for (const Unit &unit : capture.units) {
    auto [tile, kind] = unit.header.unit;
    if (unit.mode == mode)
      printRows(unit, cat(tile.column, ",", tile.row, ",", unitName(kind), ","),
                rows);
  }
}

void printSpans(const Unit &unit, const std::string &start, RowWriter &rows) {
  forEachSpanInOrder(unit, [&](const Span &span) {
    rows.write(start, span.slot, ",", span.time.start, ",", span.time.end,
               "\n");
  });
}

void printPcs(const Unit &unit, const std::string &start, RowWriter &rows) {
  readPcEvents(unit, [&](uint8_t mask, uint32_t pc, uint32_t count) {
    for (uint32_t copy = 0; mask != 0 && copy < count; ++copy)
      for (unsigned slot = 0; slot < slotCount; ++slot)
        if (mask >> slot & 1)
          rows.write(start, slot, ",", pc, "\n");
  });
}

void printSteps(const Unit &unit, const std::string &start, RowWriter &rows) {
  // Indexed by Step.
  static constexpr std::array<std::string_view, 5> names = {
      "start", "pc", "taken", "not-taken", "not-decoded"};
  readExecution(unit, [&](Step step, std::optional<uint32_t> pc) {
    rows.write(start, names[static_cast<unsigned>(step)], ",",
               pc ? cat(*pc) : "", "\n");
  });
}

} // namespace

void exportSpanCsv(const Capture &capture, llvm::raw_ostream &out) {
  printTable(capture, Mode::EventTime, "slot,start,end", out, printSpans);
}

void exportPcCsv(const Capture &capture, llvm::raw_ostream &out) {
  printTable(capture, Mode::EventPc, "slot,pc", out, printPcs);
}

void exportExecutionCsv(const Capture &capture, llvm::raw_ostream &out) {
  printTable(capture, Mode::Execution, "frame,value", out, printSteps);
}

} // namespace tileproof::trace
