#include "Target/BdLimits.h"

#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace tileproof {
namespace {

bool countsWords(BdField field, unsigned dimension) {
  if (field == BdField::Size || field == BdField::Padding)
    return dimension == 0;
  return field == BdField::Offset || field == BdField::Length ||
         field == BdField::Stride || field == BdField::IterationStride;
}

std::string nameOfField(BdField field, unsigned dimension) {
  constexpr auto names = std::to_array<std::string_view>(
      {"number of dimensions", "offset", "length", "size", "stride", "padding",
       "iteration's size", "iteration's stride", "iteration's first step"});
  std::string_view name = names[static_cast<size_t>(field)];
  if (field < BdField::Size || field > BdField::Padding)
    return cat("the ", name);
  return dimension == 0 ? cat("the innermost ", name)
                        : cat("the ", name, " of dimension ", dimension,
                              " (0 is the innermost)");
}

} // namespace

bool Layout::isContiguous() const {
  int64_t run = 1;
  for (const Step &step : llvm::reverse(steps))
    if (step.padBefore != 0 || step.padAfter != 0 ||
        (step.size > 1 && step.stride != run) ||
        llvm::MulOverflow(run, step.size, run))
      return false;
  return steps.empty() || length <= run;
}

void Layout::iterateOutermost() {
  iteration = steps.front();
  steps.erase(steps.begin());
}

int64_t Layout::words(int64_t elements) const {
  return static_cast<int64_t>(
      llvm::SaturatingMultiply<uint64_t>(elements, elementBytes) / wordBytes);
}

int64_t largestIn(const TileLimits &limits, BdField field, unsigned dimension) {
  // Far beyond any memory, and low enough that no address overflows.
  constexpr int64_t unlimited = int64_t{1} << 40;
  switch (field) {
  case BdField::Dimensions:
    return limits.dimensions;
  case BdField::Offset:
    return unlimited;
  case BdField::Length:
    return static_cast<int64_t>(limits.maxLength);
  case BdField::Size:
    // The last dimension goes on until the length is reached.
    return dimension + 1 < limits.dimensions ? limits.maxWrap : unlimited;
  case BdField::Stride:
  case BdField::IterationStride:
    return limits.maxStride;
  case BdField::Padding:
    return dimension < maxDimensions ? limits.maxPadding[dimension] : 0;
  case BdField::IterationSize:
    return maxIterationWrap;
  case BdField::FirstIteration:
    break;
  }
  return maxIterationWrap - 1;
}

llvm::SmallVector<Misfit, 0> findMisfits(const Layout &layout,
                                         const TileLimits &limits) {
  using enum BdField;
  llvm::SmallVector<Misfit, 0> misfits;
  auto check = [&](BdField field, unsigned dimension, int64_t value,
                   int64_t least) {
    bool inWords = countsWords(field, dimension);
    int64_t held = inWords ? layout.words(value) : value;
    int64_t most = largestIn(limits, field, dimension);
    if (value < least)
      misfits.push_back({Misfit::TooSmall, field, dimension, value, least});
    else if (inWords && value % wordBytes * layout.elementBytes % wordBytes)
      misfits.push_back({Misfit::PartOfWord, field, dimension, value});
    else if (held > most)
      misfits.push_back({Misfit::TooLarge, field, dimension, held, most});
  };

  check(Dimensions, 0, std::ssize(layout.steps), 0);
  check(Length, 0, layout.length, 0);
  check(Offset, 0, layout.offset, 0);
  unsigned dimension = layout.steps.size();
  for (const Layout::Step &step : layout.steps) {
    check(Size, --dimension, step.size, 1);
    bool packed = dimension == 0 && layout.elementBytes != int64_t{wordBytes};
    if (step.size > 1 && !packed)
      check(Stride, dimension, step.stride, 1);
    else if (step.size > 1 && step.stride != 1)
      misfits.push_back({Misfit::SkipsElements, Stride, 0, step.stride, 1});
    for (int64_t padding : {step.padBefore, step.padAfter})
      if (padding != 0)
        check(Padding, dimension, padding, 0);
  }

  const Layout::Step &iteration = layout.iteration;
  if (iteration.size < 1 || iteration.stride != 0)
    check(IterationSize, 0, iteration.size, 1);
  if (iteration.size > 1)
    check(IterationStride, 0, iteration.stride, 0);
  if (iteration.size >= 1 && layout.firstIteration >= iteration.size)
    misfits.push_back({Misfit::TooLarge, FirstIteration, 0,
                       layout.firstIteration, iteration.size - 1});
  return misfits;
}

std::string Misfit::describe(const Layout &layout, TileKind tile) const {
  std::string name = nameOfField(field, dimension);
  std::string bytes = counted(layout.elementBytes, "byte");
  if (kind == TooSmall)
    return cat(name, " must be at least ", limit, ", and not ", value);
  if (kind == PartOfWord)
    return cat("a DMA moves whole 32-bit words, and ", name, " is ",
               counted(value, "element"), " of ", bytes);
  if (kind == SkipsElements)
    return cat("with elements of ", bytes, " ", name, " must be 1, and not ",
               value);
  if (field == BdField::FirstIteration)
    return cat("an iteration of ", counted(limit + 1, "step"),
               " cannot start at step ", value);
  return cat(name, " is ",
             countsWords(field, dimension) ? counted(value, "word")
                                           : cat(value),
             ", but a ", nameOf(tile), "'s BD holds at most ", limit);
}

} // namespace tileproof
