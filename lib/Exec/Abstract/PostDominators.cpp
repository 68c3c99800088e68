#include "Exec/Abstract/PostDominators.h"

using namespace mlir;

namespace tileproof {
namespace {

bool isEnd(const CoreCode &code, Block *block) {
  return block->getNumSuccessors() == 0 ||
         code.endlessLatches.contains(block->getTerminator());
}

/// The blocks that lead to an end, in post-order of the reversed graph.
std::vector<Block *> orderFromEnds(const CoreCode &code) {
  std::vector<Block *> order;
  DenseSet<Block *> seen;
  SmallVector<std::pair<Block *, Block::pred_iterator>> path;
  for (Block &end : *code.body) {
    if (isEnd(code, &end) && seen.insert(&end).second)
      path.emplace_back(&end, end.pred_begin());
    while (!path.empty()) {
      auto &[block, next] = path.back();
      if (next == block->pred_end()) {
        order.push_back(path.pop_back_val().first);
      } else if (Block *earlier = *next++; seen.insert(earlier).second) {
        path.emplace_back(earlier, earlier->pred_begin());
      }
    }
  }
  return order;
}

} // namespace

// The iteration is that of Cooper, Harvey and Kennedy.
Joins findJoins(const CoreCode &code) {
  std::vector<Block *> order = orderFromEnds(code);
  DenseMap<Block *, size_t> numbers;
  for (Block *block : order)
    numbers.try_emplace(block, numbers.size());
  const size_t exit = order.size();
  constexpr size_t open = SIZE_MAX;
  std::vector<size_t> joins(exit + 1, open);
  joins[exit] = exit;

  auto meet = [&](size_t a, size_t b) {
    while (a != b)
      a < b ? a = joins[a] : b = joins[b];
    return a;
  };
  for (bool changed = true; std::exchange(changed, false);)
    for (size_t i = exit; i-- > 0;) {
      size_t join = isEnd(code, order[i]) ? exit : open;
      for (Block *next : order[i]->getSuccessors()) {
        size_t number = numbers.lookup_or(next, exit);
        if (joins[number] != open)
          join = join == open ? number : meet(join, number);
      }
      changed |= std::exchange(joins[i], join) != join;
    }

  Joins result;
  for (size_t i = 0; i < exit; ++i)
    if (joins[i] < exit)
      result[order[i]] = order[joins[i]];
  return result;
}

} // namespace tileproof
