#include "Exec/Abstract/Footprints.h"

#include "Dialect/IR/FifoOps.h"
#include "Elaborate/Elaboration.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Sums of many values are not worth following, and huge ones overflow.
constexpr unsigned deepestValue = 16;
constexpr uint64_t widestRange = uint64_t{1} << 40;

bool isPrivate(Value root) {
  return isa_and_nonnull<memref::AllocaOp, memref::AllocOp,
                         memref::GetGlobalOp>(root.getDefiningOp());
}

class Finder {
public:
  Finder(const Design &design, Slice &slice, uint32_t core)
      : design(design), code(design.cores[core]), slice(slice), core(core) {}

  Footprints run();

private:
  void findSkipped();
  Operation *skipperOf(Block *block) const { return skippers.lookup(block); }
  bool alwaysRuns(Block *block) const;
  bool canEvaluate(Value value, unsigned depth = 0) const;
  Use useByKernel(Value root) const;
  bool sumUp(const MemoryUse &use, Block *block, Footprint &footprint);
  void add(Operation *op, const MemoryUse &use);

  const Design &design;
  const CoreCode &code;
  Slice &slice;
  uint32_t core;
  /// For a block that the script skips, the branch at which it does.
  DenseMap<Block *, Operation *> skippers;
  DenseSet<Operation *> countedExits;
  Footprints footprints;
  /// An offset and a length, in bytes.
  using Elements = std::pair<int64_t, uint64_t>;
  /// Of an op's footprints on one root, those that still read earlier data.
  using Reads = std::map<Elements, std::vector<size_t>>;
  DenseMap<std::pair<Operation *, Value>, Reads> reads;
};

void Finder::findSkipped() {
  DenseMap<Block *, size_t> regionSizes;
  llvm::SetVector<Block *> run;
  run.insert(&code.body->front());
  for (size_t i = 0; i < run.size(); ++i) {
    Block *block = run[i];
    if (block->getNumSuccessors() < 2 ||
        slice.contains(block->getTerminator())) {
      run.insert_range(block->getSuccessors());
      continue;
    }
    Block *join = slice.joinOf(block);
    run.insert(join);
    llvm::SetVector<Block *> region;
    auto enter = [&](Block *from) {
      for (Block *next : from->getSuccessors())
        if (next != join)
          region.insert(next);
    };
    enter(block);
    for (size_t n = 0; n != region.size();)
      enter(region[n++]);
    // A loop that tests at its end skips the loops inside it once more.
    for (Block *skipped : region)
      if (region.size() > regionSizes[skipped]) {
        regionSizes[skipped] = region.size();
        skippers[skipped] = block->getTerminator();
      }
  }
}

bool Finder::alwaysRuns(Block *block) const {
  llvm::SmallSetVector<Block *, 4> blocks;
  blocks.insert(block);
  for (size_t i = 0; i < blocks.size(); ++i)
    if (skipperOf(blocks[i]))
      for (Operation *branch : slice.decidersOf(blocks[i])) {
        if (slice.contains(branch))
          continue;
        if (!countedExits.contains(branch))
          return false;
        blocks.insert(branch->getBlock());
      }
  return true;
}

bool Finder::canEvaluate(Value value, unsigned depth) const {
  if (slice.contains(value) || getConstantIntValue(value))
    return true;
  if (depth > deepestValue || skipperOf(value.getParentBlock()) ||
      value.getParentRegion() != code.body)
    return false;
  if (Operation *op = value.getDefiningOp())
    return op->getNumOperands() > 0 && isMemoryEffectFree(op) &&
           llvm::all_of(op->getOperands(), [&](Value operand) {
             return operand.getType().isIntOrIndex() &&
                    canEvaluate(operand, depth + 1);
           });
  // A counter of a loop that the script runs.
  auto counter = code.counters.find(value);
  return counter != code.counters.end() && slice.contains(counter->second.exit);
}

Use Finder::useByKernel(Value root) const {
  auto acquire = root.getDefiningOp<aie::FifoAcquireOp>();
  if (!acquire)
    return Use::Either;
  const Configuration &configuration = design.configuration;
  const Site &site =
      configuration.cores[core].sites[code.siteOf.lookup(acquire)];
  return configuration.fifoEnds[site.fifoEnd].produces ? Use::Write : Use::Read;
}

bool Finder::sumUp(const MemoryUse &use, Block *block, Footprint &footprint) {
  if (!use.offset || !alwaysRuns(block))
    return false;
  footprint.offset.constant = use.offset->constant;
  // As (stride, steps).
  SmallVector<std::pair<uint64_t, uint64_t>> sweeps;
  for (auto [value, factor] : use.offset->factors) {
    auto found = code.counters.find(value);
    if (found == code.counters.end() || !skipperOf(value.getParentBlock())) {
      if (!canEvaluate(value))
        return false;
      footprint.offset.factors[value] = factor;
      continue;
    }
    const CoreCode::Counter &counter = found->second;
    uint64_t stride =
        llvm::SaturatingMultiply<uint64_t>(std::abs(factor), counter.step);
    // After its loop, a counter has none of these values.
    if (block == slice.joinOf(counter.exit->getBlock()) ||
        skipperOf(value.getParentBlock()) != skipperOf(block) ||
        llvm::SaturatingMultiply(stride, counter.values + counter.first) >
            widestRange)
      return false;
    footprint.offset.constant +=
        factor * counter.first -
        static_cast<int64_t>(factor < 0 ? stride * (counter.values - 1) : 0);
    sweeps.emplace_back(stride, counter.values);
  }
  llvm::sort(sweeps);
  CoreAccess &access = footprint.access;
  access.bytes = use.bytes;
  for (auto [stride, steps] : sweeps) {
    if (steps > 1 && stride > access.bytes)
      access.extent = CoreAccess::Sparse;
    access.bytes += stride * (steps - 1);
  }
  for (auto [value, factor] : footprint.offset.factors)
    slice.require(core, value);
  return true;
}

void Finder::add(Operation *op, const MemoryUse &use) {
  Footprint footprint = {{positionOf(op)}, use.root, {}};
  CoreAccess &access = footprint.access;
  access.byKernel = use.use == Use::Either;
  access.use = access.byKernel ? useByKernel(use.root) : use.use;
  access.elementBytes = aie::elementBytes(use.root.getType());
  access.readsEarlier = use.use == Use::Read;
  // A core that polls uses memory to synchronise.
  if (slice.isPolled(core, use.root) ||
      !sumUp(use, op->getBlock(), footprint)) {
    if (access.use == Use::Read)
      return;
    access.extent = CoreAccess::Unknown;
    footprint.offset = {};
  }
  Operation *skipper = skipperOf(op->getBlock());
  Operation *owner = skipper ? skipper : op;
  std::vector<Footprint> &all = footprints[owner];
  // An earlier round of the loop may have written what a read finds, unless
  // both go over the same elements.
  Reads &open = reads[{owner, use.root}];
  Elements elements = {footprint.offset.constant, access.bytes};
  if (access.use != Use::Read)
    std::erase_if(open, [&](const auto &group) {
      if (group.first == elements)
        return false;
      for (size_t index : group.second)
        all[index].access.readsEarlier = false;
      return true;
    });
  if (access.readsEarlier)
    open[elements].push_back(all.size());
  all.push_back(std::move(footprint));
}

Footprints Finder::run() {
  findSkipped();
  for (const auto &[value, counter] : code.counters)
    countedExits.insert(counter.exit);
  // The lowering leaves blocks in the program's order, which a walk would not.
  for (Operation &op : code.body->getOps())
    for (const MemoryUse &use : memoryUsesOf(&op))
      if (!isPrivate(use.root))
        add(&op, use);
  return std::move(footprints);
}

} // namespace

void sliceRoots(const Design &design, Slice &slice, uint32_t core) {
  for (Operation &op : design.cores[core].body->getOps())
    if (!op.hasTrait<OpTrait::IsTerminator>())
      for (Value operand : op.getOperands())
        if (isa<BaseMemRefType>(operand.getType()))
          if (Value root = rootOf(operand); !isPrivate(root))
            slice.require(core, root);
}

Footprints findFootprints(const Design &design, Slice &slice, uint32_t core) {
  return Finder(design, slice, core).run();
}

} // namespace tileproof
