#include "Analysis/Hazards/VectorClock.h"

#include <algorithm>
#include <atomic>
#include <bit>

namespace tileproof {

std::span<double> VectorClock::own(uint32_t size) {
  static std::atomic<uint64_t> versions = 0;
  if (times && times->UseCount() == 1 && times->size >= size) {
    times->version = ++versions;
    return times->all();
  }
  std::span<double> old = times ? times->all() : std::span<double>();
  size = std::max<uint32_t>(size, old.size());
  auto *copy = new (size) Times(size);
  std::fill(std::ranges::copy(old, copy->all().begin()).out, copy->all().end(),
            0);
  copy->version = ++versions;
  if (times) {
    copy->covered = times->covered;
    copy->noteCovers(*times);
  }
  times = copy;
  return copy->all();
}

void VectorClock::set(Moment moment) {
  own(moment.place + 1)[moment.place] = static_cast<double>(moment.time);
}

void VectorClock::join(const VectorClock &other) {
  if (!times) {
    times = other.times;
    return;
  }
  std::span<const double> mine = times->all();
  std::span<const double> theirs = other.times->all();
  uint64_t ahead = mine.size() > theirs.size() ? 1 : 0;
  uint64_t behind = mine.size() < theirs.size() ? 1 : 0;
  // A difference has its sign bit set only if it is less than zero.
  constexpr unsigned signBit = 63;
  for (size_t i = 0, size = std::min(mine.size(), theirs.size()); i < size;
       ++i) {
    ahead |= std::bit_cast<uint64_t>(theirs[i] - mine[i]) >> signBit;
    behind |= std::bit_cast<uint64_t>(mine[i] - theirs[i]) >> signBit;
  }
  if (ahead == 0) {
    // Of two that are equal, all must come to keep the same.
    if (behind != 0 || other.times.get() < times.get())
      times = other.times;
    return;
  }
  if (behind == 0)
    return times->noteCovers(*other.times);
  double *__restrict to = own(theirs.size()).data();
  for (size_t i = 0; i < theirs.size(); ++i)
    to[i] = to[i] > theirs[i] ? to[i] : theirs[i];
  times->noteCovers(*other.times);
}

void VectorClock::describe(Snapshot &snapshot) {
  snapshot.clock(times ? times->all() : std::span<double>());
}

} // namespace tileproof
