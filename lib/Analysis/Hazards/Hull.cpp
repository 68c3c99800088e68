#include "Analysis/Hazards/Hull.h"

#include <algorithm>
#include <numeric>

namespace tileproof {

static uint64_t gapBetween(uint64_t a, uint64_t b) {
  return std::max(a, b) - std::min(a, b);
}

void Hull::add(uint64_t first, const Pattern &pattern, uint64_t length) {
  uint64_t extent = extentOf(pattern, length);
  if (extent == 0)
    return;
  // As (stride, steps), for the dimensions that move at all.
  std::array<std::pair<uint64_t, uint64_t>, maxDimensions> moves = {};
  for (size_t d = 0; d < maxDimensions && length > 1; ++d) {
    const Dimension &each = pattern[d];
    bool isLast = each.wrap == 0 || d + 1 == maxDimensions;
    moves[d] = {each.stride,
                isLast ? length : std::min<uint64_t>(length, each.wrap)};
    length = isLast ? 1 : (length + each.wrap - 1) / each.wrap;
  }
  std::ranges::sort(moves);
  uint64_t run = 1;
  for (auto [stride, steps] : moves)
    if (steps > 1 && stride <= run)
      run += stride * (steps - 1);
    else if (steps > 1)
      distance = std::gcd(distance, stride);

  if (runWords == 0)
    begin = first;
  distance = std::gcd(distance, gapBetween(begin, first));
  begin = std::min(begin, first);
  end = std::max(end, first + extent);
  runWords = std::max(runWords, run);
}

bool Hull::mayOverlap(const Hull &other) const {
  if (end <= other.begin || other.end <= begin)
    return false;
  uint64_t common = std::gcd(distance, other.distance);
  if (common == 0)
    return true;
  uint64_t shift = (other.begin % common + common - begin % common) % common;
  return shift < runWords || common - shift < other.runWords;
}

} // namespace tileproof
