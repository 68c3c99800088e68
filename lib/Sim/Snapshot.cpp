#include "Sim/Snapshot.h"

#include <algorithm>
#include <array>

namespace tileproof {

uint64_t periodsWithin(int64_t value, int64_t slope, int64_t least,
                       int64_t most) {
  if (slope == 0)
    return Snapshot::endless;
  if (value < least || value > most)
    return 0;
  auto stride = static_cast<uint64_t>(slope);
  return slope > 0 ? (static_cast<uint64_t>(most) - value) / stride
                   : (static_cast<uint64_t>(value) - least) / -stride;
}

void Snapshot::clear() {
  fixedValues.clear();
  counts.clear();
  times.clear();
  clocks.clear();
  clockTimes.clear();
  variables.clear();
  chores.clear();
}

size_t Snapshot::size() const {
  return fixedValues.size() + counts.size() + times.size() + clockTimes.size() +
         variables.size();
}

void Snapshot::addValues(std::vector<int64_t> &values) const {
  values.insert(values.end(), fixedValues.begin(), fixedValues.end());
  for (const Variable &variable : variables)
    values.push_back(variable.value);
}

std::optional<size_t> Snapshot::changesSince(const Snapshot &earlier) const {
  auto shape = [](const Snapshot &each) {
    return std::array{each.counts.size(), each.times.size(),
                      each.clockTimes.size(), each.variables.size(),
                      each.chores.size()};
  };
  if (shape(*this) != shape(earlier) || fixedValues != earlier.fixedValues)
    return std::nullopt;
  size_t changes = 0;
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i].value == earlier.counts[i].value)
      continue;
    if (counts[i].lap != earlier.counts[i].lap)
      return std::nullopt;
    ++changes;
  }
  for (size_t i = 0; i < variables.size(); ++i)
    changes += variables[i].value != earlier.variables[i].value;
  return changes;
}

// Comparisons on an axis come out the same in every period if all the times
// that move do so at one pace, and are later than all that stand still.
uint64_t Snapshot::periodsByTimes(const Snapshot &earlier) const {
  struct Axis {
    int64_t pace = 0;
    /// A time of 0 may be left out, and so stands on every axis.
    int64_t lastStill = 0;
    int64_t firstMoving = INT64_MAX;
  };
  std::vector<Axis> axes;
  uint64_t periods = endless;
  auto add = [&](Axis &axis, int64_t before, int64_t pace) {
    if (pace == 0) {
      axis.lastStill = std::max(axis.lastStill, before);
    } else if (pace < 0 || (axis.pace != 0 && axis.pace != pace)) {
      periods = 0;
    } else {
      axis.pace = pace;
      axis.firstMoving = std::min(axis.firstMoving, before);
      periods =
          std::min(periods, periodsWithin(before + pace, pace, 0, largest));
    }
  };
  for (size_t i = 0; i < times.size(); ++i) {
    const Time &before = earlier.times[i];
    if (times[i].axis != before.axis)
      return 0;
    axes.resize(std::max<size_t>(axes.size(), before.axis + 1));
    add(axes[before.axis], before.value, times[i].since(before));
  }
  for (size_t next = 0; std::span<double> clock : clocks) {
    axes.resize(std::max(axes.size(), clock.size()));
    for (size_t axis = 0; axis < clock.size(); ++axis, ++next)
      add(axes[axis], static_cast<int64_t>(earlier.clockTimes[next]),
          static_cast<int64_t>(clockTimes[next] - earlier.clockTimes[next]));
  }
  bool settled = std::ranges::all_of(
      axes, [](const Axis &axis) { return axis.lastStill < axis.firstMoving; });
  return settled ? periods : 0;
}

uint64_t Snapshot::periodsAllowed(const Snapshot &earlier) const {
  if (!changesSince(earlier))
    return 0;
  uint64_t periods = periodsByTimes(earlier);
  for (size_t i = 0; i < counts.size(); ++i) {
    const Count &each = counts[i];
    periods = std::min(periods,
                       periodsWithin(each.value, each.since(earlier.counts[i]),
                                     each.least, each.most));
  }
  return periods;
}

std::vector<int64_t> Snapshot::slopesSince(const Snapshot &earlier) const {
  std::vector<int64_t> slopes(variables.size());
  for (size_t i = 0; i < variables.size(); ++i)
    slopes[i] = variables[i].since(earlier.variables[i]);
  return slopes;
}

void Snapshot::setSlopes(std::span<const int64_t> slopes) {
  for (size_t i = 0; i < std::min(variables.size(), slopes.size()); ++i)
    *variables[i].slopePlace = variables[i].slope = slopes[i];
}

bool Snapshot::keepsSlopes(const Snapshot &earlier) const {
  return std::ranges::equal(variables, earlier.variables,
                            [](const Variable &now, const Variable &before) {
                              return now.since(before) == before.slope &&
                                     now.slope == before.slope;
                            });
}

void Snapshot::leap(const Snapshot &earlier, uint64_t periods) const {
  for (size_t i = 0; i < chores.size(); ++i)
    chores[i].catchUp((chores[i].measure - earlier.chores[i].measure) *
                      periods);
  auto advance = [&](const auto &entries, const auto &before) {
    for (size_t i = 0; i < entries.size(); ++i) {
      auto value = static_cast<int64_t>(entries[i].value +
                                        entries[i].since(before[i]) * periods);
      std::visit([&]<typename Number>(
                     Number *place) { *place = static_cast<Number>(value); },
                 entries[i].place);
    }
  };
  advance(counts, earlier.counts);
  advance(times, earlier.times);
  advance(variables, earlier.variables);
  for (size_t next = 0; std::span<double> clock : clocks)
    for (double &time : clock) {
      time = clockTimes[next] + (clockTimes[next] - earlier.clockTimes[next]) *
                                    static_cast<double>(periods);
      ++next;
    }
}

} // namespace tileproof
