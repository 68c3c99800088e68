#include "Exec/Kernel/FactorPacking.h"

#include "Exec/Kernel/NativeCode.h"
#include "Exec/Kernel/ProductOrder.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/IteratedDominanceFrontier.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MustExecute.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Mem2Reg.h"

using namespace llvm;

namespace tileproof {
namespace {

/// Of all a function's tables. More would fit in no first cache.
constexpr uint64_t mostPackedBytes = uint64_t{64} << 10;
/// Each factor takes a multiple of this, which is what a register of AVX2
/// holds.
constexpr Align factorAlignment = Align::Constant<32>();
constexpr Align tableAlignment = Align::Constant<64>();

bool isProductStep(const Instruction &instruction) {
  const auto *step = dyn_cast<IntrinsicInst>(&instruction);
  return step && step->getIntrinsicID() == Intrinsic::fma &&
         step->getType()->isVectorTy();
}

uint64_t bytesOf(const Instruction &factor) {
  return alignTo(factor.getDataLayout().getTypeStoreSize(factor.getType()),
                 factorAlignment);
}

/// The bytes that some accesses span, from an argument or a global.
struct Extent {
  Value *base;
  int64_t begin;
  int64_t end;
};

/// What must not overlap, by the bases of the loads and of the stores.
class Conditions {
public:
  void add(const Extent &read, const Extent &written) {
    auto &[reads, writes] =
        all.try_emplace({read.base, written.base}, read, written).first->second;
    widen(reads, read);
    widen(writes, written);
  }
  void add(const Conditions &others) {
    for (const auto &[read, written] : others.all.values())
      add(read, written);
  }

  bool empty() const { return all.empty(); }
  Value *areBroken(IRBuilder<> &builder) const {
    auto isBefore = [&](const Extent &first, const Extent &second) {
      return builder.CreateICmpULT(
          builder.CreatePtrAdd(first.base, builder.getInt64(first.begin)),
          builder.CreatePtrAdd(second.base, builder.getInt64(second.end)));
    };
    SmallVector<Value *> overlaps;
    for (const auto &[read, written] : all.values()) {
      Value *startsBefore = isBefore(read, written);
      overlaps.push_back(
          builder.CreateAnd(startsBefore, isBefore(written, read)));
    }
    return builder.CreateOr(overlaps);
  }

private:
  static void widen(Extent &extent, const Extent &other) {
    extent.begin = std::min(extent.begin, other.begin);
    extent.end = std::max(extent.end, other.end);
  }

  MapVector<std::pair<Value *, Value *>, std::pair<Extent, Extent>> all;
};

/// What can be packed before one loop.
struct Packing {
  Loop *loop;
  MapVector<BasicBlock *, SmallSetVector<Instruction *, 16>> factors = {};
  uint64_t bytes = 0;
  Conditions conditions = {};
};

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
  std::optional<Extent> extentOf(Instruction &access) const;
  bool keepApart(LoadInst &load, Conditions &conditions);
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

std::optional<Extent> Planner::extentOf(Instruction &access) const {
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
  return Extent{base->getValue(), offsets.getSignedMin().getSExtValue(),
                offsets.getSignedMax().getSExtValue() +
                    static_cast<int64_t>(bytes)};
}

// What holds within one trip may not hold between two. So only the objects
// count, and no offset or promise that is made inside the loop.
bool Planner::keepApart(LoadInst &load, Conditions &conditions) {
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
    std::optional<Extent> read = extentOf(load);
    std::optional<Extent> written = extentOf(*store);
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
  Conditions conditions;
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
      for (unsigned number : {0, 1}) {
        // A load can spread a number over a register.
        ShuffleVectorInst *spread = number == 0 ? spreadOf(step) : nullptr;
        auto *factor = dyn_cast<Instruction>(
            (spread ? spread : &step)->getOperand(number));
        if (!factor || !loop.contains(factor) || isa<LoadInst, PHINode>(factor))
          continue;
        uint64_t runs = mostRunsOf(*factor->getParent());
        if (runs > 1 && runs <= (room - packing.bytes) / bytesOf(*factor) &&
            repeats(*factor) &&
            packing.factors[factor->getParent()].insert(factor))
          packing.bytes += runs * bytesOf(*factor);
      }
  return std::move(packing);
}

/// Gives each factor its address, by a cursor that every trip of the loop takes
/// through the table. Gives the cursor's variable.
AllocaInst *addTable(const Packing &packing,
                     MapVector<Instruction *, Value *> &addresses) {
  BasicBlock *header = packing.loop->getHeader();
  IRBuilder<> builder(&header->getParent()->getEntryBlock().front());
  AllocaInst *table =
      builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), packing.bytes));
  table->setAlignment(tableAlignment);
  AllocaInst *cursor = builder.CreateAlloca(builder.getPtrTy());
  builder.SetInsertPoint(header->getFirstInsertionPt());
  builder.CreateStore(table, cursor);
  for (const auto &[block, factors] : packing.factors) {
    builder.SetInsertPoint(block->getFirstInsertionPt());
    Value *first = builder.CreateLoad(builder.getPtrTy(), cursor);
    uint64_t bytes = 0;
    for (Instruction *factor : factors) {
      addresses[factor] =
          builder.CreateInBoundsPtrAdd(first, builder.getInt64(bytes));
      bytes += bytesOf(*factor);
    }
    builder.CreateStore(
        builder.CreateInBoundsPtrAdd(first, builder.getInt64(bytes)), cursor);
  }
  return cursor;
}

/// Puts a copy of its first trip before a loop, which writes only the cursor.
void copyFirstTrip(Loop &loop, AllocaInst *cursor, ValueToValueMapTy &copies) {
  BasicBlock *header = loop.getHeader();
  BasicBlock *before = loop.getLoopPredecessor();
  SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : loop.blocks()) {
    blocks.push_back(CloneBasicBlock(block, copies, "", header->getParent()));
    blocks.back()->moveBefore(header);
    copies[block] = blocks.back();
  }
  auto *first = cast<BasicBlock>(copies[header]);
  auto *last = cast<BasicBlock>(copies[loop.getLoopLatch()]);
  remapInstructionsInBlocks(blocks, copies);
  for (PHINode &phi : make_early_inc_range(first->phis())) {
    phi.replaceAllUsesWith(phi.getIncomingValueForBlock(before));
    phi.eraseFromParent();
  }
  ReplaceInstWithInst(last->getTerminator(), BranchInst::Create(header));
  before->getTerminator()->replaceSuccessorWith(header, first);
  header->replacePhiUsesWith(before, last);
  for (BasicBlock *block : blocks)
    for (Instruction &instruction : make_early_inc_range(*block))
      if (instruction.mayHaveSideEffects() &&
          getLoadStorePointerOperand(&instruction) != cursor)
        instruction.eraseFromParent();
}

/// It leaves dead code, and the cursor in memory.
void pack(const Packing &packing) {
  MapVector<Instruction *, Value *> addresses;
  ValueToValueMapTy copies;
  copyFirstTrip(*packing.loop, addTable(packing, addresses), copies);
  for (auto [factor, address] : addresses) {
    auto *copy = cast<Instruction>(copies[factor]);
    IRBuilder<>(copy->getNextNode())
        .CreateAlignedStore(copy, copies[address], factorAlignment);
  }
  for (auto [factor, address] : addresses)
    factor->replaceAllUsesWith(IRBuilder<>(factor).CreateAlignedLoad(
        factor->getType(), address, factorAlignment));
}

/// Lets the function leave all to `plain` if a condition is broken.
void addChoice(Function &function, Function &plain,
               const Conditions &conditions) {
  BasicBlock::iterator start =
      function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  IRBuilder<> builder(&*start);
  Instruction *end = SplitBlockAndInsertIfThen(conditions.areBroken(builder),
                                               start, /*Unreachable=*/true);
  builder.SetInsertPoint(end);
  if (DISubprogram *scope = function.getSubprogram())
    builder.SetCurrentDebugLocation(
        DILocation::get(function.getContext(), 0, 0, scope));
  CallInst *call = builder.CreateCall(
      &plain, to_vector_of<Value *>(make_pointer_range(function.args())));
  call->setCallingConv(plain.getCallingConv());
  call->setAttributes(
      plain.getAttributes().removeFnAttributes(function.getContext()));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  end->eraseFromParent();
}

/// The outermost that has any factors.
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

void packFactorsOf(Function &function, FunctionAnalysisManager &analyses) {
  Function *plain = nullptr;
  Conditions conditions;
  for (uint64_t room = mostPackedBytes;
       std::optional<Packing> packing = findPacking(function, analyses, room);
       room -= packing->bytes) {
    if (!plain && !packing->conditions.empty()) {
      ValueToValueMapTy unused;
      plain = CloneFunction(&function, unused);
      plain->setLinkage(GlobalValue::InternalLinkage);
      plain->setComdat(nullptr);
    }
    conditions.add(packing->conditions);
    pack(*packing);
    analyses.invalidate(function, PreservedAnalyses::none());
    analyses.invalidate(function, PromotePass().run(function, analyses));
    analyses.invalidate(function, ADCEPass().run(function, analyses));
  }
  if (plain)
    addChoice(function, *plain, conditions);
}

struct FactorPackingPass : PassInfoMixin<FactorPackingPass> {
  static PreservedAnalyses run(Module &module,
                               ModuleAnalysisManager &analyses) {
    FunctionAnalysisManager &ofFunctions =
        analyses.getResult<FunctionAnalysisManagerModuleProxy>(module)
            .getManager();
    for (Function *function : to_vector(make_pointer_range(module)))
      if (!function->isVarArg() &&
          any_of(instructions(*function), isProductStep))
        packFactorsOf(*function, ofFunctions);
    return PreservedAnalyses::none();
  }
};

} // namespace

void packFactors(Module &module, TargetMachine &machine) {
  runPasses(module, machine, [](PassBuilder &) {
    ModulePassManager passes;
    passes.addPass(FactorPackingPass());
    return passes;
  });
}

} // namespace tileproof
