// Two changes keep the order of the elements. A size can be factored into two
// neighbouring dimensions, if one is free. And the outermost dimension can be
// cut into slices, which become transfers of their own.

#include "Target/Splitting.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace tileproof {
namespace {

/// Innermost first. From the fourth on, they are steps of the iteration.
using Steps = llvm::SmallVector<Layout::Step, maxDimensions>;

constexpr size_t iterationDepth = maxDimensions - 1;

class Splitter {
public:
  Splitter(const Layout &whole, const TileLimits &limits)
      : whole(whole), limits(limits) {}

  bool split(Steps steps, int64_t offset);

  std::vector<Layout> pieces;

private:
  /// Nothing unless it fits.
  std::optional<Layout> fit(const Steps &steps, int64_t offset) const;
  std::optional<Layout> factor(const Steps &steps, int64_t offset) const;
  /// The largest size at a depth, in elements.
  int64_t largestSize(size_t depth) const;

  const Layout &whole;
  const TileLimits &limits;
};

} // namespace

int64_t Splitter::largestSize(size_t depth) const {
  if (depth >= iterationDepth)
    return maxIterationWrap;
  if (depth > 0)
    return limits.maxWrap;
  return limits.maxWrap * int64_t{wordBytes} / whole.elementBytes;
}

std::optional<Layout> Splitter::fit(const Steps &steps, int64_t offset) const {
  if (steps.size() > maxDimensions)
    return std::nullopt;
  Layout piece = {whole.elementBytes, offset, 1};
  piece.offsetOpen = whole.offsetOpen;
  piece.steps.assign(steps.rbegin(), steps.rend());
  if (steps.size() == maxDimensions)
    piece.iterateOutermost();
  for (const Layout::Step &step : piece.steps)
    if (llvm::MulOverflow(piece.length, step.size, piece.length))
      return std::nullopt;
  if (piece.iteration.size > int64_t{maxTaskRuns} ||
      !findObstacles(piece, limits).empty())
    return std::nullopt;
  return piece;
}

std::optional<Layout> Splitter::factor(const Steps &steps,
                                       int64_t offset) const {
  if (std::optional<Layout> piece = fit(steps, offset))
    return piece;
  if (steps.size() >= maxDimensions)
    return std::nullopt;
  for (auto [depth, step] : llvm::enumerate(steps)) {
    int64_t most = largestSize(depth);
    for (int64_t inner = most; step.size > most && inner > 1; --inner) {
      int64_t stride = 0;
      if (step.size % inner != 0 ||
          llvm::MulOverflow(inner, step.stride, stride))
        continue;
      Steps factored = steps;
      factored[depth].size = inner;
      factored.insert(factored.begin() + depth + 1,
                      {step.size / inner, stride});
      if (std::optional<Layout> piece = factor(factored, offset))
        return piece;
    }
  }
  return std::nullopt;
}

bool Splitter::split(Steps steps, int64_t offset) {
  while (steps.size() > 1 && steps.back().size == 1)
    steps.pop_back();
  if (std::optional<Layout> piece = factor(steps, offset)) {
    pieces.push_back(*piece);
    return pieces.size() <= mostPieces;
  }
  Layout::Step outermost = steps.back();
  // The longest slices that fit, or else one for each step.
  int64_t slice = largestSize(steps.size() - 1);
  steps.back().size = slice;
  if (slice >= outermost.size || !factor(steps, offset))
    slice = 1;
  if (outermost.size == 1)
    return false;
  for (int64_t first = 0; first < outermost.size; first += slice) {
    steps.back().size = std::min(slice, outermost.size - first);
    int64_t start = 0;
    if (llvm::MulOverflow(first, outermost.stride, start) ||
        llvm::AddOverflow(offset, start, start) || !split(steps, start))
      return false;
  }
  return true;
}

/// Leaves as few steps as give the same elements, while there are too many.
static void simplify(Steps &steps) {
  for (size_t depth = 1;
       steps.size() > maxDimensions && depth < steps.size();) {
    Layout::Step &inner = steps[depth - 1];
    int64_t span = 0;
    bool continues = depth > iterationDepth &&
                     !llvm::MulOverflow(inner.size, inner.stride, span) &&
                     span == steps[depth].stride;
    if (steps[depth].size != 1 && !continues) {
      ++depth;
      continue;
    }
    if (llvm::MulOverflow(inner.size, steps[depth].size, inner.size))
      inner.size = INT64_MAX;
    steps.erase(steps.begin() + depth);
  }
}

std::optional<std::vector<Layout>> splitTransfer(const Layout &layout,
                                                 const TileLimits &limits) {
  Steps steps(llvm::reverse(layout.steps));
  if (steps.empty())
    steps.push_back({layout.length, 1});
  if (layout.iteration.size > 1) {
    steps.resize(std::max(steps.size(), iterationDepth));
    steps.push_back(layout.iteration);
  }
  simplify(steps);
  Splitter splitter(layout, limits);
  // Each step beyond a BD's at least doubles the pieces.
  if (steps.size() > maxDimensions + llvm::Log2_64(mostPieces) ||
      !splitter.split(steps, layout.offset))
    return std::nullopt;
  return std::move(splitter.pieces);
}

llvm::SmallVector<Misfit, 0> findObstacles(const Layout &layout,
                                           const TileLimits &limits) {
  auto misfits = findMisfits(layout, limits);
  if (layout.isContiguous() && layout.steps.size() <= maxDimensions)
    llvm::erase_if(misfits, [](const Misfit &misfit) {
      return misfit.isOfPattern() || misfit.field == BdField::Dimensions;
    });
  return misfits;
}

} // namespace tileproof
