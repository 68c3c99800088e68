#include "Analysis/Timing/Calibration.h"

#include "Trace/Calls.h"

#include <algorithm>
#include <cmath>

namespace tileproof {
namespace {

/// Enough for a median, however long the capture or the run.
constexpr size_t mostCalls = 1 << 16;
/// Every subset of a core's kernels is tried as the one that has markers.
constexpr size_t mostKernels = 8;

/// A core may have made so many calls before its trace starts.
constexpr size_t mostMissed = 3;

struct Call {
  double begin;
  double end;
  uint32_t kernel = 0;
};

double median(std::vector<double> values) {
  auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// After a gap, it is not known which call of the program a call is.
std::vector<Call> measuredCalls(const trace::Unit &unit) {
  std::vector<Call> calls;
  if (!trace::marksCalls(unit))
    return calls;
  trace::PulseReader reader(unit);
  reader.tally({0, UINT64_MAX});
  const std::vector<trace::Interval> &gaps = reader.outcome().gaps;
  uint64_t firstGap = gaps.empty() ? UINT64_MAX : gaps.front().start;
  trace::forEachCall(unit, [&](trace::Interval first, uint64_t count) {
    for (uint64_t i = 0; i < count && calls.size() < mostCalls; ++i)
      if (uint64_t end = first.end + i * first.cycles(); end <= firstGap)
        calls.push_back({static_cast<double>(end - first.cycles()),
                         static_cast<double>(end)});
  });
  return calls;
}

std::vector<Call> predictedCalls(const Profile &profile, Coord tile) {
  std::vector<Call> calls;
  for (const Profile::Lane &lane : profile.lanes)
    if (lane.port == Port{tile, Port::Core})
      for (const Profile::Span &span : lane.spans)
        for (uint64_t i = 0; i < span.calls && calls.size() < mostCalls; ++i) {
          double each =
              (span.end - span.begin) / static_cast<double>(span.calls);
          double begin = span.begin + static_cast<double>(i) * each;
          calls.push_back({begin, begin + each, span.kernel});
        }
  return calls;
}

struct Fit {
  std::map<uint32_t, double> medians;
  /// The calls' mean relative distance from their kernel's median.
  double error = INFINITY;
  size_t missed = 0;
};

Fit fit(const std::vector<Call> &measured, const std::vector<Call> &predicted,
        const std::set<uint32_t> &marked, size_t missed) {
  std::map<uint32_t, std::vector<double>> durations;
  size_t matched = 0;
  size_t seen = 0;
  for (const Call &call : predicted)
    if (marked.contains(call.kernel) && ++seen > missed &&
        matched < measured.size()) {
      durations[call.kernel].push_back(measured[matched].end -
                                       measured[matched].begin);
      ++matched;
    }
  Fit result = {{}, static_cast<double>(measured.size() - matched), missed};
  for (const auto &[kernel, all] : durations) {
    double middle = result.medians[kernel] = median(all);
    for (double each : all)
      result.error += std::abs(each - middle) / std::max({each, middle, 1.0});
  }
  result.error /= static_cast<double>(measured.size());
  return result;
}

Fit bestFit(const std::vector<Call> &measured,
            const std::vector<Call> &predicted) {
  std::map<uint32_t, size_t> counts;
  for (const Call &call : predicted)
    ++counts[call.kernel];
  // Of fits that are as good, the one with the fewest and commonest kernels.
  std::vector<std::pair<uint32_t, size_t>> kernels(counts.begin(),
                                                   counts.end());
  std::ranges::sort(kernels, std::greater(), [](const auto &each) {
    return std::pair(each.second, each.first);
  });
  kernels.resize(std::min(kernels.size(), mostKernels));
  constexpr double asGood = 0.002;
  Fit best;
  for (uint32_t subset = 1; subset < 1U << kernels.size(); ++subset) {
    std::set<uint32_t> marked;
    for (size_t i = 0; i < kernels.size(); ++i)
      if (subset >> i & 1)
        marked.insert(kernels[i].first);
    for (size_t missed = 0; missed <= mostMissed; ++missed)
      if (Fit each = fit(measured, predicted, marked, missed);
          each.error < best.error - asGood)
        best = std::move(each);
  }
  return best;
}

CallRhythm rhythmOf(const std::vector<Call> &calls) {
  std::vector<double> periods;
  for (size_t i = 1; i < calls.size(); ++i)
    periods.push_back(calls[i].begin - calls[i - 1].begin);
  return {calls.size(), periods.empty() ? 0 : median(periods),
          calls.back().end - calls.front().begin, calls.front().begin};
}

} // namespace

KernelCycles calibrate(const Profile &profile, const trace::Capture &capture) {
  std::map<std::string, std::vector<double>> all;
  for (const trace::Unit &unit : capture.units)
    if (std::vector<Call> measured = measuredCalls(unit); !measured.empty())
      for (auto [kernel, cycles] :
           bestFit(measured, predictedCalls(profile, unit.setup.id.tile))
               .medians)
        all[profile.kernels[kernel]].push_back(cycles);
  KernelCycles result;
  for (const auto &[kernel, cycles] : all)
    result[kernel] = median(cycles);
  return result;
}

std::vector<Comparison> compare(const Profile &profile,
                                const trace::Capture &capture,
                                const KernelCycles &marked) {
  std::vector<Comparison> comparisons;
  for (const trace::Unit &unit : capture.units) {
    std::vector<Call> measured = measuredCalls(unit);
    std::vector<Call> predicted = predictedCalls(profile, unit.setup.id.tile);
    std::erase_if(predicted, [&](const Call &call) {
      return !marked.contains(profile.kernels[call.kernel]);
    });
    if (measured.empty() || predicted.empty())
      continue;
    predicted.erase(
        predicted.begin(),
        predicted.begin() +
            static_cast<ptrdiff_t>(bestFit(measured, predicted).missed));
    size_t both = std::min(measured.size(), predicted.size());
    if (both == 0)
      continue;
    measured.resize(both);
    predicted.resize(both);
    Comparison comparison = {unit.setup.id.tile, rhythmOf(measured),
                             rhythmOf(predicted)};
    for (const Call &call : measured)
      comparison.inKernels +=
          (call.end - call.begin) / comparison.measured.firstToLast;
    comparisons.push_back(comparison);
  }
  return comparisons;
}

} // namespace tileproof
