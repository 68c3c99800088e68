#include "Exec/Abstract/Footprints.h"

#include "Dialect/IR/FifoOps.h"
#include "Elaborate/Elaboration.h"
#include "Exec/Abstract/Dependences.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Sums of many values are not worth following, and huge ones overflow.
constexpr unsigned deepestValue = 16;
constexpr uint64_t widestRange = uint64_t{1} << 40;
/// More runs than a tile has bytes must overlap, and are not worth following.
constexpr uint64_t mostSweptRuns = uint64_t{1} << 16;

/// A use of memory over all the rounds of the loops that are skipped.
struct Summary {
  Linear offset;
  uint64_t bytes = 0;
  std::vector<CoreAccess::Sweep> sweeps = {};
  AccessOrigin::Strides strides = {};
  uint64_t strideBits = 0;
};

/// Joins the sweeps that leave no gap between them. False if too many runs
/// stay.
bool joinSweeps(SmallVector<CoreAccess::Sweep> sweeps, Summary &summary) {
  llvm::sort(sweeps, [](auto a, auto b) { return a.stride < b.stride; });
  std::vector<CoreAccess::Sweep> &kept = summary.sweeps;
  for (auto [stride, steps] : sweeps) {
    if (steps < 2 || stride == 0)
      continue;
    if (!kept.empty() && stride % kept.back().stride == 0 &&
        stride / kept.back().stride <= kept.back().steps)
      kept.back().steps += stride / kept.back().stride * (steps - 1);
    else if (!kept.empty() || stride > summary.bytes)
      kept.push_back({stride, steps});
    summary.bytes += stride * (steps - 1);
  }
  uint64_t runs = 1;
  for (auto [stride, steps] : kept)
    runs = llvm::SaturatingMultiply(runs, steps);
  return kept.size() < 2 || runs <= mostSweptRuns;
}

class Finder {
public:
  Finder(const Design &design, Slice &slice, uint32_t core, Detail detail,
         OnlyReads onlyReads)
      : design(design), code(design.cores[core]), slice(slice), core(core),
        detail(detail), onlyReads(onlyReads) {}

  Footprints run();

private:
  void findSkipped();
  Operation *skipperOf(Block *block) const { return skippers.lookup(block); }
  bool alwaysRuns(Block *block) const;
  bool canEvaluate(Value value, unsigned depth = 0) const;
  Use useByKernel(Operation *op, Value root) const;
  uint32_t alignmentOf(Operation *op, uint64_t bytes) const;
  std::optional<Summary> sumUp(const MemoryUse &use, Block *block) const;
  void add(Operation *op, const MemoryUse &use);
  void noteOrder(Operation *owner, const Footprint &footprint);

  const Design &design;
  const CoreCode &code;
  Slice &slice;
  uint32_t core;
  Detail detail;
  OnlyReads onlyReads;
  /// The branches that skip an access which cannot be summed up.
  DenseSet<Operation *> inexact;
  std::vector<AccessOrigin> origins;
  /// For a block that the script skips, the branch at which it does.
  DenseMap<Block *, Operation *> skippers;
  DenseSet<Operation *> countedExits;
  Footprints footprints;
  /// An offset and a length, in bytes.
  using Elements = std::pair<int64_t, uint64_t>;
  /// Of an op's footprints on one root, those that still read earlier data.
  using Reads = std::map<Elements, std::vector<uint32_t>>;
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

Use Finder::useByKernel(Operation *op, Value root) const {
  auto acquire = root.getDefiningOp<aie::FifoAcquireOp>();
  if (!acquire) {
    auto call = dyn_cast<func::CallOp>(op);
    if (!call || !onlyReads)
      return Use::Either;
    unsigned memrefs = 0;
    for (Value operand : call.getOperands())
      if (isa<BaseMemRefType>(operand.getType()))
        if (unsigned n = memrefs++;
            rootOf(operand) == root && !onlyReads(call.getCallee(), n))
          return Use::Either;
    return Use::Read;
  }
  const Configuration &configuration = design.configuration;
  const Site &site =
      configuration.cores[core].sites[code.siteOf.lookup(acquire)];
  return configuration.fifoEnds[site.fifoEnd].produces ? Use::Write : Use::Read;
}

uint32_t Finder::alignmentOf(Operation *op, uint64_t bytes) const {
  if (!isa_and_nonnull<vector::VectorDialect>(op->getDialect()) ||
      bytes < narrowestVectorBytes || !std::has_single_bit(bytes))
    return 1;
  return std::min<uint64_t>(
      bytes, design.configuration.device->architecture->vectorAlignment);
}

std::optional<Summary> Finder::sumUp(const MemoryUse &use, Block *block) const {
  if (!use.offset || !alwaysRuns(block))
    return std::nullopt;
  Summary summary = {{use.offset->constant}, use.bytes};
  SmallVector<CoreAccess::Sweep> sweeps;
  for (auto [value, factor] : use.offset->factors) {
    auto found = code.counters.find(value);
    if (found == code.counters.end() || !skipperOf(value.getParentBlock())) {
      if (!canEvaluate(value))
        return std::nullopt;
      summary.offset.factors[value] = factor;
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
      return std::nullopt;
    summary.offset.constant +=
        factor * counter.first -
        static_cast<int64_t>(factor < 0 ? stride * (counter.values - 1) : 0);
    sweeps.push_back({stride, counter.values});
    summary.strides[value] = factor;
    summary.strideBits |= counter.values > 1 ? stride : 0;
  }
  if (!joinSweeps(std::move(sweeps), summary))
    return std::nullopt;
  return summary;
}

// An earlier round of the loop may have written what a read finds, unless both
// go over the same elements.
void Finder::noteOrder(Operation *owner, const Footprint &footprint) {
  std::vector<CoreAccess> &all = footprints.accesses.exact;
  const CoreAccess &access = all[footprint.number];
  Reads &open = reads[{owner, footprint.root}];
  Elements elements = {footprint.offset.constant, access.bytes};
  if (access.use != Use::Read)
    std::erase_if(open, [&](const auto &group) {
      if (group.first == elements)
        return false;
      for (uint32_t number : group.second)
        all[number].readsEarlier = false;
      return true;
    });
  if (access.readsEarlier)
    open[elements].push_back(footprint.number);
}

void Finder::add(Operation *op, const MemoryUse &use) {
  Operation *skipper = skipperOf(op->getBlock());
  bool isExact = detail == Detail::Exact || inexact.contains(skipper);
  std::optional<Summary> summary =
      isExact ? std::nullopt : sumUp(use, op->getBlock());
  if (!summary && use.offset &&
      (isExact || (!skipper && detail != Detail::Summed)))
    summary = {*use.offset, use.bytes};
  bool byKernel = use.use == Use::Either;
  // A core that polls uses memory to synchronise, and a kernel that may do so
  // itself uses its buffers at unknown times.
  bool synchronises = slice.isPolled(core, use.root) ||
                      slice.opaqueCalls.contains(op) ||
                      (byKernel && detail == Detail::Exact);
  if (synchronises)
    summary.reset();

  auto number = static_cast<uint32_t>(origins.size());
  uint32_t elementBytes = aie::elementBytes(use.root.getType());
  std::vector<CoreAccess> &all = footprints.accesses.exact;
  all.push_back({.at = idOf(op),
                 .use = byKernel ? useByKernel(op, use.root) : use.use,
                 .hasExtent = summary.has_value(),
                 .bytes = synchronises ? 0 : std::max<uint64_t>(use.bytes, 1),
                 .elementBytes = elementBytes,
                 .byKernel = byKernel,
                 .isScalar = isa<memref::LoadOp, memref::StoreOp>(op),
                 .isRepeated = skipper && isExact,
                 .readsEarlier = use.use == Use::Read && summary,
                 .number = number,
                 .firstOfOp = number > 0 && origins.back().op == op
                                  ? all.back().firstOfOp
                                  : number});
  Operation *owner = skipper && !isExact ? skipper : op;
  origins.push_back({op, owner, use.bytes});
  Footprint &footprint = footprints.byOp[owner].emplace_back(number, use.root);
  if (summary) {
    all.back().bytes = summary->bytes;
    all.back().alignment = alignmentOf(op, use.bytes);
    all.back().strides = summary->strideBits;
    all.back().isRealigned =
        isa<vector::TransferReadOp>(op) && summary->offset.factors.empty();
    all.back().sweeps = std::move(summary->sweeps);
    origins.back().strides = std::move(summary->strides);
    footprint.offset = std::move(summary->offset);
  }
  if (detail == Detail::Summed)
    for (auto [value, factor] : footprint.offset.factors)
      slice.require(core, value);
  if (owner != op)
    noteOrder(owner, footprint);
}

Footprints Finder::run() {
  findSkipped();
  for (const auto &[value, counter] : code.counters)
    countedExits.insert(counter.exit);
  // The lowering leaves blocks in the program's order, which a walk would not.
  std::vector<std::pair<Operation *, MemoryUse>> uses;
  for (Operation &op : code.body->getOps())
    for (MemoryUse &use : memoryUsesOf(&op))
      if (!isPrivate(use.root))
        uses.emplace_back(&op, std::move(use));
  // What a kernel writes is reported after each call, and so a summary of the
  // other accesses would come too soon.
  DenseMap<Operation *, bool> calls;
  for (const auto &[op, use] : uses)
    if (Operation *skipper = skipperOf(op->getBlock());
        skipper && detail == Detail::ExactIfNeeded) {
      bool byKernel = use.use == Use::Either;
      if ((use.offset && !sumUp(use, op->getBlock())) ||
          calls.try_emplace(skipper, byKernel).first->second != byKernel)
        inexact.insert(skipper);
    }
  for (const auto &[op, use] : uses)
    add(op, use);

  AccessTable &table = footprints.accesses;
  findDependences(code, origins, table.exact);
  table.unplaced = table.exact;
  for (CoreAccess &access : table.unplaced) {
    access.hasExtent = false;
    for (CoreAccess::Source &source : access.sources)
      source.kind = CoreAccess::Source::Conditional;
  }
  table.vague = table.unplaced;
  for (CoreAccess &access : table.vague)
    access.bytes = 0;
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

Footprints findFootprints(const Design &design, Slice &slice, uint32_t core,
                          Detail detail, OnlyReads onlyReads) {
  return Finder(design, slice, core, detail, onlyReads).run();
}

} // namespace tileproof
