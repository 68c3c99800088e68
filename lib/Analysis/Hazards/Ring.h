// A queue whose slots keep their memory, so that a steady flow allocates none.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_RING_H
#define TILEPROOF_ANALYSIS_HAZARDS_RING_H

#include "llvm/ADT/SmallVector.h"

#include <algorithm>

namespace tileproof {

template <typename Item>
class Ring {
public:
  size_t size() const { return count; }
  bool empty() const { return count == 0; }
  Item &operator[](size_t index) {
    return slots[(first + index) & (slots.size() - 1)];
  }

  /// The new last item, which holds whatever its slot held before.
  Item &push() {
    if (count == slots.size())
      grow();
    return (*this)[count++];
  }
  void pop() {
    first = (first + 1) & (slots.size() - 1);
    --count;
  }
  void clear() { count = 0; }

private:
  static constexpr unsigned usualSlots = 2;

  [[gnu::noinline]] void grow() {
    std::rotate(slots.begin(), slots.begin() + first, slots.end());
    first = 0;
    slots.resize(std::max(2 * count, usualSlots));
  }

  uint32_t first = 0;
  uint32_t count = 0;
  /// Their number is a power of two.
  llvm::SmallVector<Item, usualSlots> slots;
};

} // namespace tileproof

#endif
