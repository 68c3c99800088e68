// A queue whose slots keep their memory, so that a steady flow allocates none.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_RING_H
#define TILEPROOF_ANALYSIS_HAZARDS_RING_H

#include <algorithm>
#include <vector>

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
    if (count == slots.size()) {
      std::rotate(slots.begin(), slots.begin() + static_cast<ptrdiff_t>(first),
                  slots.end());
      first = 0;
      slots.resize(std::max<size_t>(2 * count, 2));
    }
    return (*this)[count++];
  }
  void pop() {
    first = (first + 1) & (slots.size() - 1);
    --count;
  }
  void clear() { count = 0; }

private:
  /// Their number is a power of two.
  std::vector<Item> slots;
  size_t first = 0;
  size_t count = 0;
};

} // namespace tileproof

#endif
