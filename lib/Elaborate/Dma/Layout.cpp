#include "Elaborate/Dma/Layout.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Far above every field, and low enough that no product here overflows.
constexpr int64_t largestNumber = int64_t{1} << 40;

bool isContiguous(ArrayRef<Layout::Step> steps, int64_t length) {
  int64_t run = 1;
  for (const Layout::Step &step : llvm::reverse(steps)) {
    if (step.padBefore != 0 || step.padAfter != 0 ||
        (step.size > 1 && step.stride != run) ||
        llvm::MulOverflow(run, step.size, run))
      return false;
  }
  return steps.empty() || length <= run;
}

class Encoder {
public:
  Encoder(Elaboration &work, const Port &channel, const Layout &layout,
          Position at)
      : work(work), channel(channel), layout(layout), at(at),
        limits(work.device.limits(channel.tile)) {}

  std::optional<BufferDescriptor> encode(uint64_t address);

private:
  void refuse(const std::string &why);
  uint64_t toWords(int64_t elements, const std::string &what);
  uint32_t within(uint64_t value, uint64_t least, uint64_t most,
                  const std::string &what, const char *unit);
  Dimension encodeStep(const Layout::Step &step, unsigned depth);

  Elaboration &work;
  const Port &channel;
  const Layout &layout;
  Position at;
  const TileLimits &limits;
  bool sound = true;
};

void Encoder::refuse(const std::string &why) {
  if (std::exchange(sound, false))
    work.error(Rule::BadDescriptor, at, why);
}

uint64_t Encoder::toWords(int64_t elements, const std::string &what) {
  if (elements < 0 || elements > largestNumber) {
    refuse(cat(what, " cannot be ", elements));
    return 1;
  }
  int64_t bytes = elements * layout.elementBytes;
  if (bytes % wordBytes != 0)
    refuse(cat(what, " comes to ", counted(bytes, "byte"),
               ", but a DMA moves only whole words of ", wordBytes));
  return bytes / wordBytes;
}

uint32_t Encoder::within(uint64_t value, uint64_t least, uint64_t most,
                         const std::string &what, const char *unit) {
  if (value < least || value > most)
    refuse(cat(what, " is ", counted(value, unit), ", but a ",
               nameOf(work.device.kindOf(channel.tile)), "'s descriptor holds ",
               least, " to ", most));
  return value;
}

Dimension Encoder::encodeStep(const Layout::Step &step, unsigned depth) {
  std::string name = cat(" of dimension ", depth, " (0 is the innermost)");
  Dimension dimension;
  auto amount = [&](int64_t count, const std::string &what) -> uint64_t {
    return depth == 0 ? toWords(count, what) : count;
  };
  const char *unit = depth == 0 ? "word" : "step";
  if (step.size < 1)
    refuse(cat("the size", name, " cannot be ", step.size));
  uint64_t size = amount(step.size, "the size" + name);
  if (depth + 1 < limits.dimensions)
    dimension.wrap = within(size, 1, limits.maxWrap, "the size" + name, unit);

  if (depth == 0 && layout.elementBytes != int64_t{wordBytes}) {
    if (step.stride != 1 && step.size > 1)
      refuse(cat("the innermost stride is ", step.stride,
                 ", but must be 1 for elements of ",
                 counted(layout.elementBytes, "byte")));
  } else if (step.size > 1) {
    dimension.stride = within(toWords(step.stride, "the stride" + name), 1,
                              limits.maxStride, "the stride" + name, "word");
  }

  if (step.padBefore == 0 && step.padAfter == 0)
    return dimension;
  if (!channel.sends() || limits.maxPadding[0] == 0)
    refuse(
        cat("only a mem tile's MM2S channels can pad, and this is ", channel));
  dimension.padBefore =
      within(amount(step.padBefore, "the padding" + name), 0,
             limits.maxPadding[depth], "the padding" + name, unit);
  dimension.padAfter =
      within(amount(step.padAfter, "the padding" + name), 0,
             limits.maxPadding[depth], "the padding" + name, unit);
  return dimension;
}

std::optional<BufferDescriptor> Encoder::encode(uint64_t address) {
  BufferDescriptor descriptor = {
      .valid = true, .addressOpen = layout.offsetOpen, .at = at};
  descriptor.address =
      address + toWords(layout.offset, "the offset") * wordBytes;
  descriptor.length = toWords(layout.length, "the length");
  within(descriptor.length, 0, limits.maxLength, "the length", "word");

  if (layout.steps.size() > limits.dimensions)
    refuse(cat("this transfer has ", layout.steps.size(), " dimensions, but a ",
               nameOf(work.device.kindOf(channel.tile)), "'s descriptor has ",
               limits.dimensions));
  else if (!isContiguous(layout.steps, layout.length))
    for (auto [depth, step] : llvm::enumerate(llvm::reverse(layout.steps)))
      descriptor.pattern[depth] = encodeStep(step, depth);

  const Layout::Step &iteration = layout.iteration;
  if (iteration.size > 1 && iteration.stride != 0)
    descriptor.iteration = {
        within(iteration.size, 1, maxIterationWrap, "the outermost size",
               "step"),
        within(toWords(iteration.stride, "the outermost stride"), 1,
               limits.maxStride, "the outermost stride", "word"),
        within(layout.firstIteration, 0, iteration.size - 1,
               "the first iteration", "step")};
  return sound ? std::optional(descriptor) : std::nullopt;
}

} // namespace

void Layout::addSteps(ArrayRef<aie::DimensionAttr> dimensions) {
  for (aie::DimensionAttr dimension : dimensions)
    steps.push_back({dimension.getSize(), dimension.getStride()});
}

bool Layout::pad(ArrayRef<aie::PaddingAttr> paddings) {
  for (auto [step, padding] :
       llvm::zip(llvm::reverse(steps), llvm::reverse(paddings))) {
    step.padBefore = padding.getConstPadBefore();
    step.padAfter = padding.getConstPadAfter();
  }
  return paddings.size() <= steps.size();
}

std::optional<BufferDescriptor>
describeTransfer(Elaboration &work, const Port &channel, uint64_t address,
                 const Layout &layout, Position at) {
  return Encoder(work, channel, layout, at).encode(address);
}

bool checkLockValue(Elaboration &work, const LockUse &use, Position at) {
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
