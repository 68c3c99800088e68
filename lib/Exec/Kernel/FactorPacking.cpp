#include "Exec/Kernel/FactorPacking.h"

#include "Exec/Kernel/EmptyAssembly.h"
#include "Exec/Kernel/FunctionCopies.h"
#include "Exec/Kernel/NativeCode.h"
#include "Exec/Kernel/PackingPlan.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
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
constexpr Align tableAlignment = Align::Constant<64>();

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
      bytes += packedBytesOf(*factor);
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
  last->getTerminator()->eraseFromParent();
  IRBuilder<>(last).CreateBr(header);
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

Value *haveOverlap(IRBuilder<> &builder, const DisjointExtents &conditions) {
  auto beginsBeforeEnd = [&](const PointerExtent &first,
                             const PointerExtent &second) {
    Value *begin =
        builder.CreatePtrAdd(first.base, builder.getInt64(first.begin));
    return builder.CreateICmpULT(
        begin, builder.CreatePtrAdd(second.base, builder.getInt64(second.end)));
  };
  SmallVector<Value *> overlaps;
  for (const auto &[read, written] : conditions.pairs()) {
    Value *isNotAfter = beginsBeforeEnd(read, written);
    overlaps.push_back(
        builder.CreateAnd(isNotAfter, beginsBeforeEnd(written, read)));
  }
  return builder.CreateOr(overlaps);
}

/// Lets the function leave all to `plain` if a condition is broken.
void addChoice(Function &function, Function &plain,
               const DisjointExtents &conditions) {
  BasicBlock::iterator start =
      function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  IRBuilder<> builder(&*start);
  Instruction *end = SplitBlockAndInsertIfThen(haveOverlap(builder, conditions),
                                               start, /*Unreachable=*/true);
  builder.SetInsertPoint(end);
  returnFromCopy(builder, plain);
  end->eraseFromParent();
}

void packFactorsOf(Function &function, FunctionAnalysisManager &analyses) {
  // LLVM takes any assembly to have an effect, as it might never return.
  for (Instruction &barrier :
       make_filter_range(instructions(function), isEmptyAssembly))
    cast<CallBase>(barrier).addFnAttr(Attribute::WillReturn);
  Function *plain = nullptr;
  DisjointExtents conditions;
  for (uint64_t room = mostPackedBytes;
       std::optional<Packing> packing = findPacking(function, analyses, room);
       room -= packing->bytes) {
    if (!plain && !packing->conditions.empty())
      plain = makeCopy(function);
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
