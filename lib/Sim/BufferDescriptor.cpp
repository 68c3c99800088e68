#include "Sim/BufferDescriptor.h"

#include <algorithm>

namespace tileproof {

uint64_t extentOf(const Pattern &pattern, uint64_t length) {
  if (length == 0)
    return 0;
  // The highest word is the last one visited, or else ends a full sweep of the
  // inner dimensions just before it.
  uint64_t rest = length - 1;
  uint64_t highest = 0;
  uint64_t fullSweep = 0;
  for (const Dimension &dimension : pattern) {
    bool outermost = dimension.wrap == 0 || &dimension == &pattern.back();
    uint64_t size = dimension.padBefore + dimension.wrap + dimension.padAfter;
    auto offsetAt = [&](uint64_t step) {
      step -= std::min<uint64_t>(step, dimension.padBefore);
      if (!outermost)
        step = std::min<uint64_t>(step, dimension.wrap - 1);
      return step * dimension.stride;
    };
    uint64_t step = outermost ? rest : rest % size;
    highest += offsetAt(step);
    if (step > 0)
      highest = std::max(highest, offsetAt(step - 1) + fullSweep);
    if (outermost)
      break;
    fullSweep += offsetAt(size - 1);
    rest /= size;
  }
  return highest + 1;
}

void forEachRun(
    const Pattern &pattern, uint64_t first, uint64_t count,
    const std::function<void(uint64_t, uint64_t, uint64_t)> &visit) {
  for (uint64_t step = first, end = first + count; step < end;) {
    uint64_t rest = step;
    uint64_t offset = 0;
    uint64_t run = 1;
    bool padding = false;
    for (const Dimension &dimension : pattern) {
      bool outermost = dimension.wrap == 0 || &dimension == &pattern.back();
      uint64_t size = dimension.padBefore + dimension.wrap + dimension.padAfter;
      uint64_t index = (outermost ? rest : rest % size) - dimension.padBefore;
      padding |= index >= (outermost ? uint64_t{INT64_MAX} : dimension.wrap);
      if (&dimension == pattern.data() && dimension.stride == 1 && !padding)
        run = std::min(end - step, outermost ? end : dimension.wrap - index);
      offset += index * dimension.stride;
      if (outermost)
        break;
      rest /= size;
    }
    if (!padding)
      visit(offset, run, step);
    step += run;
  }
}

bool isDense(const Pattern &pattern, uint64_t length) {
  // As (stride, steps), for the dimensions that move at all.
  std::array<std::pair<uint64_t, uint64_t>, maxDimensions> moves = {};
  for (size_t d = 0; d < maxDimensions && length > 1; ++d) {
    const Dimension &dimension = pattern[d];
    uint64_t size = dimension.padBefore + dimension.wrap + dimension.padAfter;
    bool last = dimension.wrap == 0 || d + 1 == maxDimensions || length < size;
    if (!last && length % size != 0)
      return false;
    moves[d] = {dimension.stride, last ? length : dimension.wrap};
    length = last ? 1 : length / size;
  }
  std::ranges::sort(moves);
  uint64_t covered = 1;
  for (auto [stride, steps] : moves)
    if (steps > 1) {
      if (stride > covered)
        return false;
      covered += stride * (steps - 1);
    }
  return true;
}

} // namespace tileproof
