#include "Array/Descriptor.h"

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

} // namespace tileproof
