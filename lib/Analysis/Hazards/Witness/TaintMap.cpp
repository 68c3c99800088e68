#include "Analysis/Hazards/Witness/TaintMap.h"

namespace tileproof {

TaintMap::Ranges::const_iterator TaintMap::firstAfter(uint64_t address) const {
  auto range = ranges.upper_bound(address);
  if (range != ranges.begin() && std::prev(range)->second.end > address)
    --range;
  return range;
}

TaintMap::Ranges::iterator TaintMap::cutAt(uint64_t address) {
  auto next = ranges.lower_bound(address);
  if (next == ranges.begin() || std::prev(next)->second.end <= address)
    return next;
  Range &whole = std::prev(next)->second;
  next = ranges.emplace_hint(next, address, whole);
  whole.end = address;
  return next;
}

bool TaintMap::hasAny(uint64_t begin, uint64_t end) const {
  auto range = firstAfter(begin);
  return range != ranges.end() && range->first < end;
}

void TaintMap::forEach(uint64_t begin, uint64_t end, Visitor visit) const {
  for (auto range = firstAfter(begin);
       range != ranges.end() && range->first < end; ++range)
    visit(std::max(begin, range->first), std::min(end, range->second.end),
          range->second.taint);
}

void TaintMap::add(uint64_t begin, uint64_t end, Taint taint) {
  if (!taint || begin >= end)
    return;
  cutAt(end);
  auto range = cutAt(begin);
  for (uint64_t at = begin; at < end; at = range++->second.end) {
    if (range == ranges.end() || range->first > at)
      range = ranges.emplace_hint(
          range, at,
          Range{range == ranges.end() ? end : std::min(end, range->first), {}});
    range->second.taint = range->second.taint | taint;
    if (range == ranges.begin())
      continue;
    if (Range &before = std::prev(range)->second;
        before.end == at && before.taint == range->second.taint) {
      before.end = range->second.end;
      range = std::prev(ranges.erase(range));
    }
  }
}

void TaintMap::clear(uint64_t begin, uint64_t end) {
  if (begin >= end || !hasAny(begin, end))
    return;
  auto last = cutAt(end);
  ranges.erase(cutAt(begin), last);
}

void TaintMap::remove(uint64_t begin, uint64_t end, uint64_t bits) {
  if (begin >= end || !hasAny(begin, end))
    return;
  auto last = cutAt(end);
  for (auto range = cutAt(begin); range != last;) {
    range->second.taint = range->second.taint.only(~bits);
    range = range->second.taint ? std::next(range) : ranges.erase(range);
  }
}

void TaintMap::weaken(uint64_t begin, uint64_t end) {
  if (begin >= end || !hasAny(begin, end))
    return;
  auto last = cutAt(end);
  for (auto range = cutAt(begin); range != last; ++range)
    range->second.taint = range->second.taint.weakened();
}

} // namespace tileproof
