#include "Exec/Kernel/PackingPlan.h"

#include "Exec/Kernel/ProductOrder.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/IteratedDominanceFrontier.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MustExecute.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace tileproof {
namespace {

/// A first factor repeats a few numbers over its register, so it would take
/// longer to store and load than to make. But a load can spread a single one.
SmallVector<Value *, 2> packableFactorsOf(Instruction &step) {
  if (ShuffleVectorInst *spread = spreadOf(step))
    return {spread->getOperand(0), step.getOperand(1)};
  return {step.getOperand(1)};
}

class Planner {
public:
  Planner(Function &function, FunctionAnalysisManager &analyses, Loop &loop)
      : loops(analyses.getResult<LoopAnalysis>(function)),
        postDominators(analyses.getResult<PostDominatorTreeAnalysis>(function)),
        evolution(analyses.getResult<ScalarEvolutionAnalysis>(function)),
        aliases(analyses.getResult<AAManager>(function)), loop(loop),
        packing{&loop} {}

  /// It has no factors if there is nothing to pack in so many bytes.
  Packing plan(uint64_t room);

private:
  bool findStores();
  std::optional<PointerExtent> extentOf(Instruction &access) const;
  bool keepApart(LoadInst &load, DisjointExtents &conditions);
  /// The branches that decide how often a block runs in one trip of the loop.
  SmallVector<Instruction *> branchesBefore(BasicBlock *block) const;
  /// Whether it runs as often, and with the same operands, in every trip of the
  /// loop. Adds the conditions for that.
  bool repeats(Instruction &result);
  /// How often a block can run in one trip of the loop. Zero if not known.
  uint64_t mostRunsOf(BasicBlock &block) const;

  LoopInfo &loops;
  PostDominatorTree &postDominators;
  ScalarEvolution &evolution;
  BatchAAResults aliases;
  Loop &loop;
  SmallVector<StoreInst *> stores;
  DenseSet<Instruction *> repeating;
  Packing packing;
};

/// False if the loop has any other effect.
bool Planner::findStores() {
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block) {
      if (auto *store = dyn_cast<StoreInst>(&instruction);
          store && store->isSimple())
        stores.push_back(store);
      else if (instruction.mayHaveSideEffects() &&
               !isa<AssumeInst, NoAliasScopeDeclInst>(instruction))
        return false;
    }
  return true;
}

std::optional<PointerExtent> Planner::extentOf(Instruction &access) const {
  // Sums of such numbers cannot overflow.
  constexpr unsigned mostBits = 32;
  const SCEV *address = evolution.getSCEV(getLoadStorePointerOperand(&access));
  const auto *base = dyn_cast<SCEVUnknown>(evolution.getPointerBase(address));
  ConstantRange offsets =
      evolution.getSignedRange(evolution.removePointerBase(address));
  if (!base || !isa<Argument, GlobalVariable>(base->getValue()) ||
      offsets.isEmptySet() || offsets.getMinSignedBits() > mostBits)
    return std::nullopt;
  uint64_t bytes =
      access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
  return PointerExtent{base->getValue(), offsets.getSignedMin().getSExtValue(),
                       offsets.getSignedMax().getSExtValue() +
                           static_cast<int64_t>(bytes)};
}

// What holds within one trip may not hold between two. So only the objects
// count, and no offset or promise that is made inside the loop.
bool Planner::keepApart(LoadInst &load, DisjointExtents &conditions) {
  auto wholeOf = [](Instruction &access) {
    return MemoryLocation::getBeforeOrAfter(
        getUnderlyingObjectAggressive(getLoadStorePointerOperand(&access)));
  };
  MemoryLocation source = wholeOf(load);
  return all_of(stores, [&](StoreInst *store) {
    MemoryLocation target = wholeOf(*store);
    if (loop.isLoopInvariant(source.Ptr) && loop.isLoopInvariant(target.Ptr) &&
        aliases.isNoAlias(source, target))
      return true;
    std::optional<PointerExtent> read = extentOf(load);
    std::optional<PointerExtent> written = extentOf(*store);
    if (!read || !written)
      return false;
    if (read->base == written->base)
      return read->end <= written->begin || written->end <= read->begin;
    conditions.add(*read, *written);
    return true;
  });
}

SmallVector<Instruction *> Planner::branchesBefore(BasicBlock *block) const {
  SmallPtrSet<BasicBlock *, 1> blocks = {block};
  ReverseIDFCalculator frontier(postDominators);
  frontier.setDefiningBlocks(blocks);
  SmallVector<BasicBlock *> deciding;
  frontier.calculate(deciding);
  SmallVector<Instruction *> branches;
  for (BasicBlock *each : deciding)
    if (loop.contains(each) && each != loop.getLoopLatch())
      branches.push_back(each->getTerminator());
  return branches;
}

bool Planner::repeats(Instruction &result) {
  DisjointExtents conditions;
  DenseSet<BasicBlock *> blocks;
  SetVector<Instruction *> slice;
  slice.insert(&result);
  for (size_t i = 0; i < slice.size(); ++i) {
    Instruction *each = slice[i];
    if (auto *load = dyn_cast<LoadInst>(each)) {
      if (!keepApart(*load, conditions))
        return false;
    } else if (each->mayReadFromMemory() || isa<AllocaInst>(each) ||
               (isa<PHINode>(each) && each->getParent() == loop.getHeader())) {
      return false;
    }
    SmallVector<Value *> needed(each->operand_values());
    if (blocks.insert(each->getParent()).second)
      append_range(needed, branchesBefore(each->getParent()));
    if (auto *choice = dyn_cast<PHINode>(each))
      for (BasicBlock *from : choice->blocks())
        needed.push_back(from->getTerminator());
    for (Value *value : needed)
      if (auto *source = dyn_cast<Instruction>(value);
          source && loop.contains(source) && !repeating.contains(source))
        slice.insert(source);
  }
  repeating.insert_range(slice);
  packing.conditions.add(conditions);
  return true;
}

uint64_t Planner::mostRunsOf(BasicBlock &block) const {
  uint64_t runs = 1;
  for (Loop *inner = loops.getLoopFor(&block); inner != &loop;
       inner = inner->getParentLoop())
    runs = SaturatingMultiply<uint64_t>(
        runs, evolution.getSmallConstantMaxTripCount(inner));
  return runs;
}

Packing Planner::plan(uint64_t room) {
  BasicBlock *latch = loop.getLoopLatch();
  if (loop.isInnermost() || !loop.getLoopPredecessor() || !latch ||
      !loop.getHeader()->hasNPredecessors(2) ||
      latch != loop.getExitingBlock() || loops.getLoopFor(latch) != &loop ||
      !loop.isSafeToClone() || !findStores())
    return {};
  // A copy of the first trip keeps all the inner loops.
  for (BasicBlock *block : loop.blocks())
    if (block != loop.getHeader() && loops.isLoopHeader(block) &&
        !all_of(branchesBefore(block),
                [&](Instruction *branch) { return repeats(*branch); }))
      return {};
  for (BasicBlock *block : loop.blocks())
    for (Instruction &step : make_filter_range(*block, isProductStep))
      for (Value *value : packableFactorsOf(step)) {
        auto *factor = dyn_cast<Instruction>(value);
        if (!factor || !loop.contains(factor) || isa<LoadInst, PHINode>(factor))
          continue;
        uint64_t runs = mostRunsOf(*factor->getParent());
        if (runs > 1 &&
            runs <= (room - packing.bytes) / packedBytesOf(*factor) &&
            repeats(*factor) &&
            packing.factors[factor->getParent()].insert(factor))
          packing.bytes += runs * packedBytesOf(*factor);
      }
  return std::move(packing);
}

} // namespace

bool isProductStep(const Instruction &instruction) {
  const auto *step = dyn_cast<IntrinsicInst>(&instruction);
  return step && step->getIntrinsicID() == Intrinsic::fma &&
         step->getType()->isVectorTy();
}

uint64_t packedBytesOf(const Instruction &factor) {
  return alignTo(factor.getDataLayout().getTypeStoreSize(factor.getType()),
                 factorAlignment);
}

void DisjointExtents::add(const PointerExtent &read,
                          const PointerExtent &written) {
  auto widen = [](PointerExtent &extent, const PointerExtent &other) {
    extent.begin = std::min(extent.begin, other.begin);
    extent.end = std::max(extent.end, other.end);
  };
  auto &[reads, writes] =
      all.try_emplace({read.base, written.base}, read, written).first->second;
  widen(reads, read);
  widen(writes, written);
}

void DisjointExtents::add(const DisjointExtents &others) {
  for (const auto &[read, written] : others.pairs())
    add(read, written);
}

std::optional<Packing> findPacking(Function &function,
                                   FunctionAnalysisManager &analyses,
                                   uint64_t room) {
  LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  if (mayContainIrreducibleControl(function, &loops))
    return std::nullopt;
  for (Loop *loop : loops.getLoopsInPreorder())
    if (Packing packing = Planner(function, analyses, *loop).plan(room);
        !packing.factors.empty())
      return packing;
  return std::nullopt;
}

} // namespace tileproof
