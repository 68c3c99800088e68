#include "Exec/Estimate/Steps.h"

#include <algorithm>
#include <cmath>

namespace tileproof::estimate {
namespace {

using enum Limit;

constexpr double registerBytes = 64;
constexpr double floatLatency = 6;
constexpr double narrowingLatency = 4;
constexpr double wideningLatency = 3;
/// A store of less than a word reads the word first.
constexpr double partialStoreCycles = 7;
constexpr Element bfloat = {Element::BFloat, 16};
constexpr Element blockFloat = {Element::Block, 8};

double partsOf(double whole, double part) { return std::ceil(whole / part); }

} // namespace

CoreModel::CoreModel(const Architecture &architecture)
    : architecture(architecture), isOldest(&architecture == &aie1),
      isNewest(&architecture == &aie2p) {}

Step CoreModel::load(double bytes, bool isAligned, bool needsSlotA) const {
  Step step = {.latency = loadLatency};
  double loads = std::max(std::round(bytes / accessBytes()), 1.0);
  if (!isAligned) {
    ++loads;
    step.busy[MoveSlot] = partsOf(bytes, registerBytes);
    step.latency += moveLatency;
  }
  step.busy[LoadSlots] = loads / 2;
  step.busy[LoadSlotA] = needsSlotA ? loads : 0;
  if (bytes < narrowestVectorBytes)
    step.least[LoadSlotA] = 1;
  else
    step.least[LoadSlots] = bytes / accessBytes() / 2;
  return step;
}

Step CoreModel::store(double bytes, bool isAligned) const {
  Step step = {.latency = 1};
  step.busy[StoreSlot] = std::max(std::round(bytes / accessBytes()), 1.0);
  step.least[StoreSlot] =
      bytes / (bytes < narrowestVectorBytes ? wordBytes : accessBytes());
  if (bytes < wordBytes) {
    step.busy[StoreSlot] = step.busy[LoadSlots] = step.busy[LoadSlotA] =
        partialStoreCycles;
  } else if (!isAligned) {
    step.busy[LoadSlots] = ++step.busy[StoreSlot] / 2;
    step.busy[MoveSlot] = 2 * step.busy[StoreSlot];
  }
  return step;
}

Step CoreModel::widen(double bytes) const {
  Step step = {.latency = wideningLatency, .role = Step::Widens};
  step.busy[MoveSlot] = partsOf(bytes, accessBytes());
  return step;
}

Step CoreModel::narrow(double bytes) const {
  Step step = {.latency = narrowingLatency, .role = Step::Narrows};
  step.busy[StoreSlot] = partsOf(bytes, accessBytes());
  return step;
}

Step CoreModel::move(double bytes, double rounds, bool isCertain) {
  Step step = {.latency = moveLatency * rounds};
  step.busy[MoveSlot] = partsOf(bytes, registerBytes) * rounds;
  step.least[MoveSlot] = isCertain ? bytes / registerBytes : 0;
  return step;
}

Step CoreModel::scalar(double latency, bool isCertain) {
  Step step = {.latency = latency};
  step.busy[ScalarSlot] = 1;
  step.least[ScalarSlot] = isCertain ? 1 : 0;
  return step;
}

Step CoreModel::routine(double cycles, std::optional<Remedy> remedy) {
  Step step = {
      .routineCycles = cycles, .remedy = remedy, .cyclesAfterRemedy = 1};
  step.least[ScalarSlot] = 1;
  return step;
}

Step CoreModel::scalarFloat() const {
  Step step = {.latency = floatLatency + 3 * moveLatency,
               .remedy = Remedy::AvoidFloat};
  step.busy[VectorSlot] = 1;
  step.busy[MoveSlot] = isOldest ? 2 : 4;
  return step;
}

double CoreModel::peakOf(Element a, Element b) const {
  if (unsigned products = a.parts * b.parts; products > 1)
    return peakOf({a.kind, a.bits}, {b.kind, b.bits}) / products;
  if (a.kind == Element::Block)
    return 512;
  if (a.isFloating() && isOldest)
    return 8;
  if (a.isFloating())
    return isNewest ? 64 : 128;
  // The multipliers are made of those for 8 bits by 8.
  double first =
      256.0 * 8 * 8 / std::max(a.bits, b.bits) / std::min(a.bits, b.bits);
  if (isOldest)
    return first / 2;
  return isNewest ? std::min(first * 2, 512.0) : first;
}

Step CoreModel::multiplier(Element a, Element b, double cycles,
                           double macs) const {
  Step step = {.latency = isNewest || a.isFloating() ? floatLatency : 5,
               .accumulatorLatency = 1,
               .macs = macs,
               .macCycles = macs / peakOf(a, b)};
  if (a.isFloating())
    step.accumulatorLatency = isNewest ? 3 : 4;
  step.busy[VectorSlot] = cycles;
  step.least[VectorSlot] = step.macCycles;
  return step;
}

Step CoreModel::instruction(Element a, Element b, double macs) const {
  return multiplier(a, b, partsOf(macs, peakOf(a, b)), macs);
}

Step CoreModel::instruction(Element a, Element b) const {
  return instruction(a, b, peakOf(a, b));
}

/// All points but one of a butterfly are turned by a twiddle. Each output is a
/// sum in an accumulator, for which those products are made again.
Step CoreModel::fftPoint(unsigned radix, Element in, Element twiddle,
                         Element out) const {
  double turns = (radix - 1.0) / radix;
  Step step = multiplier(in, twiddle, 0, turns);
  step.busy[VectorSlot] =
      (radix % 2 == 0 ? radix / 2.0 : radix - 1) *
      (in.kind == Element::Float && !isOldest
           ? product(in, twiddle, 16).main.busy[VectorSlot] / 16
           : 1 / peakOf(in, twiddle));
  step.busy[LoadSlots] = step.least[LoadSlots] = in.bytes() / accessBytes() / 2;
  step.busy[StoreSlot] = step.least[StoreSlot] = out.bytes() / accessBytes();
  // A stage may leave out the turns by 1.
  step.least[VectorSlot] = 0;
  return step;
}

Recipe CoreModel::floatSum(Element element, double lanes,
                           bool accumulates) const {
  double widest = (isNewest ? 64.0 : 16.0) / element.parts;
  Recipe recipe = {multiplier(bfloat, bfloat, partsOf(lanes, widest), 0)};
  recipe.main.least[VectorSlot] = lanes / widest;
  double bytes = lanes * element.bytes();
  bool converts = element.kind == Element::BFloat;
  recipe.before = converts ? widen(bytes) : move(bytes);
  if (!accumulates)
    recipe.after = converts ? narrow(bytes) : move(bytes);
  return recipe;
}

/// Each factor is split into three of bfloat16, and their products are added.
Recipe CoreModel::emulatedFloatProduct(double lanes) const {
  double parts = partsOf(lanes, isNewest ? 32 : 16);
  Step split = {.latency = 3 * narrowingLatency + 2 * floatLatency,
                .remedy = Remedy::AvoidFloat};
  split.busy[StoreSlot] = 3 * parts;
  split.busy[VectorSlot] = 2 * parts;
  // On AIE2P all this is published as 41 bundles.
  Step sum = multiplier(bfloat, bfloat, (isNewest ? 37 : 9) * parts, lanes);
  sum.latency += 8 * (sum.accumulatorLatency - 1);
  sum.least[VectorSlot] = 3 * lanes / (isNewest ? 64 : 16);
  sum.remedy = Remedy::AvoidFloat;
  sum.cyclesAfterRemedy = parts;
  return {sum, split};
}

Recipe CoreModel::product(Element a, Element b, double lanes) const {
  if ((a.kind == Element::Float || b.kind == Element::Float) && !isOldest)
    return emulatedFloatProduct(lanes * a.parts * b.parts);
  if (a.parts * b.parts > 1)
    return {instruction(a, b, lanes)};
  double widest = a.isFloating() || std::max(a.bits, b.bits) > 16 ? 16 : 32;
  widest = std::min(isNewest ? std::max(2 * widest, peakOf(a, b)) : widest,
                    isOldest ? peakOf(a, b) : 64);
  Step step = multiplier(a, b, partsOf(lanes, widest), lanes);
  step.least[VectorSlot] = lanes / widest;
  if (a.isFloating() || a.bits < 32 || b.bits < 32 || isOldest)
    return {step};
  // Whole words are multiplied by halves.
  step.busy[VectorSlot] *= 2;
  step.latency += step.accumulatorLatency;
  return {step, move(lanes * wordBytes, 2)};
}

Recipe CoreModel::slidingProduct(Element a, Element b, double lanes,
                                 double points) const {
  if (!a.isFloating()) {
    Step step = instruction(a, b, lanes * points);
    step.busy[MoveSlot] = step.busy[VectorSlot];
    step.latency += moveLatency;
    return {step};
  }
  // Floats have no such instruction, so each point is a shift and a product.
  Recipe recipe = product(a, b, lanes);
  Step &step = recipe.main;
  step.busy.add(SlotCycles(step.busy), points - 1);
  step.busy[MoveSlot] += points * partsOf(lanes * a.bytes(), registerBytes);
  step.latency += (points - 1) * (step.accumulatorLatency - 1) + moveLatency;
  step.macs *= points;
  step.least[VectorSlot] = step.macCycles *= points;
  return recipe;
}

std::vector<MatrixShape> CoreModel::nativeShapes(Element a, Element b) const {
  if (a.kind == Element::Block)
    return {{8, 8, 8}};
  if (a.isFloating())
    return {{4, 8, 4}};
  using Shapes = std::vector<MatrixShape>;
  switch (a.bits * b.bits) {
  case 8 * 4:
    return {{4, 16, 8}};
  case 8 * 8:
    return {{isNewest ? 8.0 : 4.0, 8, 8}};
  case 16 * 8:
    return isNewest ? Shapes{{8, 4, 8}, {4, 8, 8}}
                    : Shapes{{4, 4, 8}, {2, 8, 8}};
  case 16 * 16:
    return isNewest ? Shapes{{4, 4, 8}, {8, 2, 8}}
                    : Shapes{{4, 4, 4}, {2, 4, 8}, {4, 2, 8}};
  default:
    return {{4, 2, isNewest ? 8.0 : 4.0}};
  }
}

Recipe CoreModel::matrixProduct(Element a, Element b, MatrixShape shape,
                                bool goesThroughBlocks) const {
  double macs = shape.m * shape.k * shape.n;
  if (isOldest || (a.parts * b.parts > 1 && !a.isFloating()))
    return {instruction(a, b, macs)};
  if (a.kind == Element::Float) {
    Recipe recipe = emulatedFloatProduct(macs / (isNewest ? 1 : 8));
    recipe.main.macs = macs;
    recipe.main.macCycles = macs / peakOf(a, b);
    return recipe;
  }
  if (goesThroughBlocks) {
    // A factor goes to an accumulator, and from there to blocks.
    Step conversion = {.latency = wideningLatency + narrowingLatency};
    conversion.busy[MoveSlot] = 2;
    conversion.busy[StoreSlot] = 1;
    return {instruction(blockFloat, blockFloat, macs), conversion};
  }
  if (a.kind == Element::BFloat && isNewest) {
    // There is no matrix mode, so rows and columns are spread over the lanes.
    constexpr double lanes = 32;
    Step step = multiplier(a, b, partsOf(macs, lanes), macs);
    step.remedy = Remedy::BlockFloats;
    step.cyclesAfterRemedy = partsOf(macs, peakOf(blockFloat, blockFloat));
    Step spread = {.latency = moveLatency, .remedy = Remedy::BlockFloats};
    spread.busy[MoveSlot] = shape.k;
    return {step, spread};
  }
  double cycles = INFINITY;
  bool rearranges = true;
  for (MatrixShape native : nativeShapes(a, b)) {
    cycles = std::min(cycles, partsOf(shape.m, native.m) *
                                  partsOf(shape.k, native.k) *
                                  partsOf(shape.n, native.n));
    rearranges &= shape.k != native.k || shape.n != native.n;
  }
  Step step = multiplier(a, b, cycles, macs);
  // One that only takes more rows at once costs nothing extra.
  if (!rearranges && cycles <= step.macCycles)
    return {step};
  step.remedy = Remedy::NativeShape;
  step.cyclesAfterRemedy = step.macCycles;
  if (!rearranges)
    return {step};
  Step shuffle = {.latency = moveLatency, .remedy = Remedy::NativeShape};
  shuffle.busy[MoveSlot] = std::min(cycles, 2.0);
  return {step, shuffle};
}

Step CoreModel::reduction(Element element, double lanes,
                          bool isArithmetic) const {
  double rounds = std::ceil(std::log2(std::max(lanes, 2.0)));
  Step step = move(registerBytes, 2 * rounds + 1);
  if (element.isFloating() && isArithmetic) {
    step.busy[VectorSlot] = rounds;
    step.latency += rounds * (isOldest ? moveLatency : floatLatency);
  }
  return step;
}

/// Four entries come with each load, which keeps both slots busy.
Step CoreModel::tableLoad(double lanes) {
  Step step = {.latency = moveLatency + loadLatency, .role = Step::ReadsTable};
  step.busy[LoadSlots] = step.busy[MoveSlot] = partsOf(lanes, 4);
  step.least[LoadSlots] = lanes / 8;
  return step;
}

Step CoreModel::lookup(double lanes) const {
  Step step = tableLoad(lanes);
  step.latency += narrowingLatency + 2 * moveLatency;
  step.busy[MoveSlot] = partsOf(lanes, isNewest ? 2 : 4) + 2;
  return step;
}

Step CoreModel::series(double lanes, double terms) const {
  Step step = {.latency = terms * (floatLatency + moveLatency)};
  step.busy[VectorSlot] = step.busy[StoreSlot] =
      terms * partsOf(lanes, isNewest ? 32 : 16);
  return step;
}

} // namespace tileproof::estimate
