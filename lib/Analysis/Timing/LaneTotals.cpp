#include "Analysis/Timing/LaneTotals.h"

#include <algorithm>

namespace tileproof {

constexpr ptrdiff_t recentSpans = 100;
constexpr size_t mostStretches = 2048;

void LaneTotals::addTo(Sums &sums, const Recent &span, double limit) {
  if (double cycles = std::min(span.end, limit) - span.begin; cycles > 0)
    (span.waitsFor ? sums.waits[*span.waitsFor] : sums.busy) += cycles;
}

void LaneTotals::add(double begin, double end,
                     std::optional<uint32_t> waitsFor) {
  if (std::ssize(recent) == 2 * recentSpans) {
    for (ptrdiff_t i = 0; i < recentSpans; ++i)
      addTo(earlier, recent[i], end);
    recent.erase(recent.begin(), recent.begin() + recentSpans);
  }
  if (!recent.empty() && recent.back().end == begin &&
      recent.back().waitsFor == waitsFor)
    recent.back().end = end;
  else
    recent.push_back({begin, end, waitsFor});
}

void LaneTotals::addMoving(double begin, double end) {
  if (room == 0 && stretches.size() == mostStretches) {
    for (size_t i = 0; i < mostStretches; i += 2)
      stretches[i / 2] = {stretches[i].begin, stretches[i + 1].end,
                          stretches[i].cycles + stretches[i + 1].cycles};
    stretches.resize(mostStretches / 2);
    stretchSpans *= 2;
  }
  if (room == 0) {
    stretches.push_back({begin, end, 0});
    room = stretchSpans;
  }
  --room;
  stretches.back().end = end;
  stretches.back().cycles += end - begin;
}

LaneTotals::Sums LaneTotals::until(double time) const {
  Sums sums = earlier;
  for (const Recent &span : recent)
    addTo(sums, span, time);
  return sums;
}

std::optional<double> LaneTotals::lastThreeQuarters() const {
  double left = 0;
  for (const Stretch &stretch : stretches)
    left += stretch.cycles / 4;
  for (const Stretch &stretch : stretches) {
    if (left < stretch.cycles)
      return stretches.back().end - stretch.begin -
             (stretch.end - stretch.begin) * left / stretch.cycles;
    left -= stretch.cycles;
  }
  return std::nullopt;
}

} // namespace tileproof
