#include "Analysis/Hazards/Shadow.h"

#include "llvm/ADT/STLExtras.h"

namespace tileproof {

Shadow::Ranges::iterator Shadow::split(Ranges::iterator range,
                                       uint64_t address) {
  auto rest = ranges.emplace_hint(std::next(range), address, range->second);
  range->second.end = address;
  return rest;
}

void Shadow::touch(uint64_t begin, uint64_t end, const Touch &touch,
                   llvm::function_ref<bool(Moment)> isKnown,
                   OnConflict onConflict, uint64_t &steps) {
  auto range = ranges.lower_bound(begin);
  if (range != ranges.begin())
    if (auto before = std::prev(range); before->second.end > begin)
      range = split(before, begin);
  for (uint64_t at = begin; at < end; at = range++->second.end) {
    if (range == ranges.end() || range->first > at)
      range = ranges.emplace_hint(
          range, at,
          Range{range == ranges.end() ? end : std::min(end, range->first)});
    else if (range->second.end > end)
      split(range, end);
    steps += at > begin ? 1 : 0;
    auto &touches = range->second.touches;
    for (const Touch &earlier : touches) {
      Moment last = earlier.moment;
      if (earlier.origin)
        last.time += (range->second.end - 1 - *earlier.origin) / wordBytes;
      if ((touch.use != Use::Read || earlier.use != Use::Read) &&
          !isKnown(last))
        onConflict(earlier, at, range->second.end);
    }
    Touch::Found found = Touch::Nothing;
    // One op of an agent may well finish what another has begun to write.
    if (!touches.empty() && touches.front().use == Use::Write)
      found = touches.size() == 1 && (touch.use != Use::Write ||
                                      touches.front().at == touch.at)
                  ? Touch::Unread
                  : Touch::Old;
    llvm::erase_if(touches, [&](const Touch &earlier) {
      return touch.use == Use::Write ||
             (earlier.use != Use::Write &&
              earlier.moment.place == touch.moment.place);
    });
    touches.emplace_back(touch).found = found;
  }
}

void Shadow::forEachUnordered(
    uint64_t begin, uint64_t end, llvm::function_ref<bool(Moment)> isKnown,
    llvm::function_ref<void(const Touch &, uint64_t)> visit) const {
  auto range = ranges.upper_bound(begin);
  if (range != ranges.begin() && std::prev(range)->second.end > begin)
    --range;
  for (; range != ranges.end() && range->first < end; ++range)
    for (const Touch &earlier : range->second.touches)
      if (!isKnown(earlier.moment))
        visit(earlier, std::max(begin, range->first));
}

void Shadow::describe(Snapshot &snapshot) {
  snapshot.fixed(ranges.size());
  for (auto &[begin, range] : ranges) {
    snapshot.fixed(begin, range.end, range.touches.size());
    for (Touch &touch : range.touches)
      touch.describe(snapshot);
  }
}

} // namespace tileproof
