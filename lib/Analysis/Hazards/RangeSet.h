// A set of addresses, kept as disjoint ranges.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_RANGESET_H
#define TILEPROOF_ANALYSIS_HAZARDS_RANGESET_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>

namespace tileproof {

class RangeSet {
public:
  void add(uint64_t begin, uint64_t end) {
    auto next = ranges.upper_bound(begin);
    if (next != ranges.begin() && std::prev(next)->second >= begin) {
      if ((--next)->second >= end)
        return;
      begin = next->first;
    }
    for (; next != ranges.end() && next->first <= end;
         next = ranges.erase(next))
      end = std::max(end, next->second);
    ranges.emplace_hint(next, begin, end);
  }

  bool covers(uint64_t begin, uint64_t end) const {
    auto next = ranges.upper_bound(begin);
    return next != ranges.begin() && std::prev(next)->second >= end;
  }

  /// Visits the parts of a range that are not in the set, in order.
  void forEachGap(uint64_t begin, uint64_t end,
                  llvm::function_ref<void(uint64_t, uint64_t)> visit) const {
    auto next = ranges.upper_bound(begin);
    if (next != ranges.begin())
      begin = std::max(begin, std::prev(next)->second);
    for (; begin < end && next != ranges.end(); begin = next++->second)
      visit(begin, std::min(end, next->first));
    if (begin < end)
      visit(begin, end);
  }

private:
  /// Their ends, by where they begin.
  std::map<uint64_t, uint64_t> ranges;
};

} // namespace tileproof

#endif
