#include "Driver/Html/MeasuredLanes.h"

#include "Trace/Timeline.h"

namespace tileproof::page {
namespace {

Series::Kind kindOf(const trace::UnitSetup &setup, unsigned track) {
  if (track >= slotCount)
    return track == trace::callTrack ? Series::Compute : Series::Missing;
  llvm::StringRef event = setup.slots[track].event;
  if (event.contains("STALL") || event.contains("STARVATION") ||
      event.contains("BACKPRESSURE"))
    return Series::Wait;
  if (trace::isPortRunning(setup.slots[track]))
    return Series::Move;
  return event == "INSTR_VECTOR" || event == "ACTIVE" ? Series::Compute
                                                      : Series::Event;
}

/// The most spans that one lane may have, if all are to fit.
uint64_t spansPerLane(const trace::Summary &summary) {
  std::vector<uint64_t> counts;
  for (const trace::UnitSummary &unit : summary.units) {
    llvm::append_range(counts, unit.usage.slotCounts);
    counts.push_back(unit.calls ? unit.calls->count : 0);
  }
  std::ranges::sort(counts);
  uint64_t left = mostSpans;
  for (auto [index, count] : llvm::enumerate(counts)) {
    if (uint64_t share = left / (counts.size() - index); count > share)
      return share;
    left -= count;
  }
  return mostSpans;
}

class Collector final : public trace::TimelineWriter {
public:
  explicit Collector(const trace::Summary &summary)
      : summary(summary), limit(spansPerLane(summary)) {}

  void beginGroup(unsigned group, const std::string &name) override {
    unit = &summary.units[group - 1];
    groups.push_back({name, unit->unit->setup.id.tile, unit->outcome.cycles});
    lanes = {};
  }

  void addTrack(unsigned track, const std::string &name) override {
    std::deque<Lane> &all = groups.back().lanes;
    lanes[track] = &all.emplace_back(Lane{name});
    lanes[track]->series.emplace_back(kindOf(unit->unit->setup, track), name);
  }

  void addSlices(llvm::ArrayRef<trace::Span> slices) override {
    for (const trace::Span &span : slices) {
      std::deque<Series> &series = lanes[span.slot]->series;
      if (series.front().size() < limit)
        series.front().add(span.time.start, span.time.end);
      else if (series.size() == 1)
        series.emplace_back(Series::Missing, "left out, as the page is full")
            .add(span.time.start,
                 std::max(span.time.end, unit->outcome.cycles));
    }
  }

  std::deque<LaneGroup> groups;

private:
  const trace::Summary &summary;
  uint64_t limit;
  const trace::UnitSummary *unit = nullptr;
  std::array<Lane *, trace::trackCount> lanes = {};
};

} // namespace

std::deque<LaneGroup> measuredLanes(const trace::Summary &summary) {
  Collector collector(summary);
  trace::writeTimeline(summary, collector);
  return std::move(collector.groups);
}

} // namespace tileproof::page
