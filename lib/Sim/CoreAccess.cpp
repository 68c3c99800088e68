#include "Sim/CoreAccess.h"

#include <algorithm>
#include <span>

namespace tileproof {
namespace {

/// `span` is how many bytes all the sweeps cover from first to last.
void visitSweeps(std::span<const CoreAccess::Sweep> sweeps, int64_t start,
                 int64_t span, int64_t size,
                 const std::function<void(uint64_t, uint64_t)> &visit) {
  if (start >= size || start + span <= 0)
    return;
  if (sweeps.empty())
    return visit(std::max<int64_t>(start, 0), std::min(start + span, size));
  auto stride = static_cast<int64_t>(sweeps.back().stride);
  auto steps = static_cast<int64_t>(sweeps.back().steps);
  int64_t inner = span - stride * (steps - 1);
  for (int64_t step = std::max<int64_t>(-(start + inner) / stride, 0);
       step < steps && start + step * stride < size; ++step)
    visitSweeps(sweeps.first(sweeps.size() - 1), start + step * stride, inner,
                size, visit);
}

} // namespace

void CoreAccess::forEachRun(
    int64_t offset, uint64_t size,
    const std::function<void(uint64_t, uint64_t)> &visit) const {
  if (hasExtent)
    visitSweeps(sweeps, offset, static_cast<int64_t>(bytes),
                static_cast<int64_t>(size), visit);
  else
    visit(0, size);
}

} // namespace tileproof
