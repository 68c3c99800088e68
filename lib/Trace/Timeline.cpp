// Lays a capture out as groups of tracks.

#include "Trace/Timeline.h"

#include "Diagnostics/Render/JsonReport.h"
#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"

namespace tileproof::trace {
namespace {

void writeUnit(const UnitSummary &summary, TimelineWriter &writer) {
  const Unit &unit = *summary.unit;
  const Outcome &outcome = summary.outcome;
  for (unsigned slot : summary.slotsInUse())
    writer.addTrack(slot, validUtf8(unit.setup.slotName(slot)));
  SpanReader spans(unit);
  for (auto batch = spans.next(); !batch.empty(); batch = spans.next())
    writer.addSlices(batch);

  if (summary.calls) {
    // The markers do not say which of several kernels they belong to.
    const std::vector<std::string> &kernels = unit.setup.kernels;
    writer.addTrack(callTrack, kernels.size() == 1 ? validUtf8(kernels[0])
                                                   : "kernel call");
    forEachCall(unit, [&](Interval call, uint64_t count) {
      for (; count > 0; --count, call = {call.end, call.end + call.cycles()})
        writer.addSlices(Span{call, callTrack});
    });
  }
  if (!outcome.gaps.empty())
    writer.addTrack(gapTrack, "gap: overrun");
  for (Interval gap : outcome.gaps)
    writer.addSlices(Span{gap, gapTrack});
  if (!outcome.stopped) {
    writer.addTrack(earlyEndTrack, outcome.damagedWord
                                       ? "gap: damaged from here"
                                       : "gap: the capture ends here");
    writer.addSlices(
        Span{{outcome.cycles + 1, outcome.cycles + 2}, earlyEndTrack});
  }
}

} // namespace

void writeTimeline(const Summary &summary, TimelineWriter &writer) {
  for (auto [index, unit] : llvm::enumerate(summary.units)) {
    if (unit.unit->mode != Mode::EventTime)
      continue;
    writer.beginGroup(index + 1, validUtf8(unit.unit->setup.title()));
    writeUnit(unit, writer);
  }
}

} // namespace tileproof::trace
