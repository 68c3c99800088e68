#include "Elaborate/Dma/Layout.h"

using namespace mlir;

namespace tileproof {
namespace {

bool isOversized(const Misfit &misfit) {
  return misfit.kind == Misfit::TooLarge &&
         (misfit.isOfPattern() || misfit.isOfIteration());
}

bool checkFit(Elaboration &work, const Port &channel, const Layout &layout,
              OpId at, Operation *splittable) {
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
  auto misfits = findMisfits(layout, work.device.limits(channel.tile));
  if (layout.isContiguous())
    llvm::erase_if(misfits, std::mem_fn(&Misfit::isOfPattern));
  if (misfits.empty())
    return true;
  const Misfit *fatal =
      splittable ? llvm::find_if_not(misfits, isOversized) : misfits.begin();
  if (fatal != misfits.end())
    work.error(Rule::BadDescriptor, at, fatal->describe(layout, tile));
  else if (work.require(Feature::SplitTransfers, splittable,
                        Rule::BadDescriptor,
                        misfits.front().describe(layout, tile)))
    work.markUnsupported(splittable, "how the compiler splits a transfer that "
                                     "is too large for one BD");
  return false;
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
                 const Layout &layout, OpId at, Operation *splittable) {
  if (!checkFit(work, channel, layout, at, splittable))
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
