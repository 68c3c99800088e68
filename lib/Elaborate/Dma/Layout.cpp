#include "Elaborate/Dma/Layout.h"

#include "Target/Splitting.h"

using namespace mlir;

namespace tileproof {
namespace {

bool isOversized(const Misfit &misfit) {
  return misfit.kind == Misfit::TooLarge &&
         (misfit.isOfPattern() || misfit.isOfIteration() ||
          misfit.field == BdField::Dimensions);
}

bool checkFit(Elaboration &work, const Port &channel, const Layout &layout,
              OpId at) {
  TileKind tile = work.device.kindOf(channel.tile);
  if ((!channel.sends() || tile != TileKind::Memory) &&
      llvm::any_of(layout.steps, [](const Layout::Step &step) {
        return step.padBefore != 0 || step.padAfter != 0;
      })) {
    work.error(
        Rule::BadDescriptor, at,
        cat("only a mem tile's MM2S channels can pad, and this is ", channel));
    return false;
  }
  auto misfits = findObstacles(layout, work.device.limits(channel.tile));
  if (!misfits.empty())
    work.error(Rule::BadDescriptor, at, misfits.front().describe(layout, tile));
  return misfits.empty();
}

/// Drops the outer steps that only repeat, as the task's runs do that. Gives
/// the runs of one pass over what is left.
int64_t dropRepeats(Layout &layout) {
  while (layout.iteration.size == 1 || layout.iteration.stride == 0) {
    layout.iteration = {};
    if (layout.steps.size() < maxDimensions)
      break;
    layout.iterateOutermost();
  }
  uint64_t runs = layout.iteration.size;
  for (size_t i = 0; i + maxDimensions <= layout.steps.size(); ++i)
    runs = llvm::SaturatingMultiply<uint64_t>(runs, layout.steps[i].size);
  return static_cast<int64_t>(std::min<uint64_t>(runs, INT64_MAX));
}

} // namespace

void addSteps(Layout &layout, ArrayRef<aie::DimensionAttr> dimensions) {
  for (aie::DimensionAttr dimension : dimensions)
    layout.steps.push_back({dimension.getSize(), dimension.getStride()});
}

bool pad(Layout &layout, ArrayRef<aie::PaddingAttr> paddings) {
  for (auto [step, padding] :
       llvm::zip(llvm::reverse(layout.steps), llvm::reverse(paddings))) {
    step.padBefore = padding.getConstPadBefore();
    step.padAfter = padding.getConstPadAfter();
  }
  return paddings.size() <= layout.steps.size();
}

std::optional<BufferDescriptor>
describeTransfer(Elaboration &work, const Port &channel, uint64_t address,
                 const Layout &layout, OpId at) {
  if (!checkFit(work, channel, layout, at))
    return std::nullopt;
  auto words = [&](int64_t elements) {
    return static_cast<uint32_t>(layout.words(elements));
  };
  BufferDescriptor descriptor = {
      .valid = true, .addressOpen = layout.offsetOpen, .at = at};
  descriptor.address = address + layout.offset * layout.elementBytes;
  descriptor.length = words(layout.length);
  if (const Layout::Step &step = layout.iteration;
      step.size > 1 && step.stride != 0)
    descriptor.iteration = {static_cast<uint32_t>(step.size),
                            words(step.stride),
                            static_cast<uint32_t>(layout.firstIteration)};
  if (layout.isContiguous())
    return descriptor;
  for (auto [depth, step] : llvm::enumerate(llvm::reverse(layout.steps))) {
    auto amount = [&](int64_t count) {
      return depth == 0 ? words(count) : static_cast<uint32_t>(count);
    };
    Dimension &dimension = descriptor.pattern[depth];
    if (depth + 1 < work.device.limits(channel.tile).dimensions)
      dimension.wrap = amount(step.size);
    if (step.size > 1 &&
        (depth > 0 || layout.elementBytes == int64_t{wordBytes}))
      dimension.stride = words(step.stride);
    dimension.padBefore = amount(step.padBefore);
    dimension.padAfter = amount(step.padAfter);
  }
  return descriptor;
}

std::optional<Pieces> describePieces(Elaboration &work, const Port &channel,
                                     uint64_t address, const Layout &layout,
                                     Operation *op) {
  const TileLimits &limits = work.device.limits(channel.tile);
  auto misfits = findObstacles(layout, limits);
  bool hasMoreSteps = layout.steps.size() >= maxDimensions;
  // A step beyond the third may have a stride of 0, and may pass any length.
  if (hasMoreSteps)
    misfits.assign(1, {Misfit::TooLarge, BdField::Dimensions, 0,
                       std::ssize(layout.steps) + 1, maxDimensions});
  Pieces pieces;
  std::optional<std::vector<Layout>> parts = {{layout}};
  if (!misfits.empty() && llvm::all_of(misfits, isOversized)) {
    if (!work.require(
            hasMoreSteps ? Feature::SplitTasks : Feature::SplitTransfers, op,
            Rule::BadDescriptor,
            misfits.front().describe(layout, work.device.kindOf(channel.tile))))
      return std::nullopt;
    Layout pass = layout;
    pieces.runs = dropRepeats(pass);
    parts = splitTransfer(pass, limits);
    if (!parts) {
      work.markUnsupported(
          op,
          cat("a transfer that cannot be split into at most ", mostPieces,
              " BDs"),
          "use sizes that have small factors, or several transfers");
      return std::nullopt;
    }
  }
  for (const Layout &part : *parts) {
    std::optional<BufferDescriptor> descriptor =
        describeTransfer(work, channel, address, part, idOf(op));
    if (!descriptor)
      return std::nullopt;
    pieces.each.push_back(
        {*descriptor, misfits.empty() ? 1 : part.iteration.size});
  }
  return pieces;
}

bool checkLockValue(Elaboration &work, const LockUse &use, OpId at) {
  int32_t most = work.device.architecture->countingLocks ? maxLockValue : 1;
  int32_t least = use.action == LockAction::Release ? -most - 1 : 0;
  if (!work.device.architecture->countingLocks)
    least = anyLockValue;
  if (use.value >= least && use.value <= most)
    return true;
  work.error(Rule::LockOutOfRange, at,
             cat("a lock request of ", use.value,
                 " is needed here, but a lock holds only 0 to ", most));
  return false;
}

LockAction actionOf(aie::LockAction action) {
  if (action == aie::LockAction::Release)
    return LockAction::Release;
  return action == aie::LockAction::Acquire ? LockAction::Acquire
                                            : LockAction::AcquireAtLeast;
}

} // namespace tileproof
