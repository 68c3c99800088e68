#include "Elaborate/Cores/Loops.h"

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Designs spell "for ever" as a count to 2^31 - 1 or beyond, which unrolling
/// rounds down and gives a longer step.
constexpr uint64_t longestUnrolledStep = 1024;
constexpr uint64_t endlessRange = (uint64_t{1} << 31) - longestUnrolledStep;

/// A loop's test of a counter that moves by a fixed step against a fixed bound.
struct CountedExit {
  cf::CondBranchOp branch;
  arith::CmpIOp test;
  BlockArgument counter;
  Value step;
};

bool isInvariant(const CFGLoop &loop, Value value) {
  return !loop.contains(value.getParentBlock()) || getConstantIntValue(value);
}

/// What the branch that ends `from` passes for a block's argument.
Value passedFor(BlockArgument argument, Block *from) {
  auto branch = dyn_cast<BranchOpInterface>(from->getTerminator());
  for (auto [index, successor] : llvm::enumerate(from->getSuccessors()))
    if (branch && successor == argument.getOwner())
      return branch.getSuccessorOperands(index)[argument.getArgNumber()];
  return nullptr;
}

std::optional<CountedExit> countedExitAt(const CFGLoop &loop, Block *exiting,
                                         DominanceInfo &dominance) {
  auto branch = dyn_cast<cf::CondBranchOp>(exiting->getTerminator());
  auto test =
      branch ? branch.getCondition().getDefiningOp<arith::CmpIOp>() : nullptr;
  Block *latch = loop.getLoopLatch();
  if (!test || !latch || !isInvariant(loop, test.getRhs()) ||
      !dominance.dominates(exiting, latch))
    return std::nullopt;
  for (BlockArgument counter : loop.getHeader()->getArguments()) {
    Value next = passedFor(counter, latch);
    Operation *move = next ? next.getDefiningOp() : nullptr;
    if (isa_and_nonnull<arith::AddIOp, arith::SubIOp>(move) &&
        move->getOperand(0) == counter &&
        isInvariant(loop, move->getOperand(1)) &&
        getConstantIntValue(move->getOperand(1)) != 0 &&
        (test.getLhs() == counter || test.getLhs() == next))
      return CountedExit{branch, test, counter, move->getOperand(1)};
  }
  return std::nullopt;
}

std::optional<CountedExit> countedExitOf(const CFGLoop &loop,
                                         DominanceInfo &dominance) {
  SmallVector<Block *> exiting;
  loop.getExitingBlocks(exiting);
  for (Block *block : exiting)
    if (std::optional<CountedExit> exit = countedExitAt(loop, block, dominance))
      return exit;
  return std::nullopt;
}

/// Each is absent unless it is a constant.
struct LoopConstants {
  std::optional<int64_t> from;
  std::optional<int64_t> to;
  std::optional<int64_t> step;
};

LoopConstants constantsOf(const CFGLoop &loop, CountedExit exit) {
  Block *entry = loop.getLoopPredecessor();
  Value first = entry ? passedFor(exit.counter, entry) : nullptr;
  return {.from = first ? getConstantIntValue(first) : std::nullopt,
          .to = getConstantIntValue(exit.test.getRhs()),
          .step = getConstantIntValue(exit.step)};
}

bool isEndless(const CFGLoop &loop, CountedExit exit) {
  auto [from, to, step] = constantsOf(loop, exit);
  bool isSigned = exit.test.getPredicate() == arith::CmpIPredicate::slt;
  return from && to && step && *from >= 0 && *step > 0 &&
         std::cmp_less_equal(*step, longestUnrolledStep) &&
         loop.contains(exit.branch.getTrueDest()) &&
         (isSigned ? *to > *from
                   : exit.test.getPredicate() == arith::CmpIPredicate::ult) &&
         static_cast<uint64_t>(*to) - *from >= endlessRange;
}

void noteCounter(const CFGLoop &loop, CountedExit exit, CoreCode &code) {
  using enum arith::CmpIPredicate;
  auto [from, to, step] = constantsOf(loop, exit);
  Block *exiting = exit.branch->getBlock();
  // Either the test comes before all that the loop does, or after it.
  bool whole = exit.test.getLhs() == exit.counter
                   ? exiting == loop.getHeader() &&
                         llvm::all_of(exiting->without_terminator(),
                                      [](Operation &op) {
                                        return isMemoryEffectFree(&op);
                                      })
                   : exiting == loop.getLoopLatch();
  if (from && to && step && whole && loop.getExitingBlock() && *from >= 0 &&
      *to > *from && *step > 0 && loop.contains(exit.branch.getTrueDest()) &&
      llvm::is_contained({slt, ult}, exit.test.getPredicate()) &&
      passedFor(exit.counter, loop.getLoopLatch())
          .getDefiningOp<arith::AddIOp>())
    code.counters[exit.counter] = {
        *from, *step, static_cast<uint64_t>((*to - *from - 1) / *step + 1),
        exit.branch};
}

void cutEndlessLoops(Region &body) {
  DominanceInfo dominance;
  CFGLoopInfo loops(dominance.getDomTree(&body));
  SmallVector<cf::CondBranchOp> endless;
  for (CFGLoop *loop : loops.getLoopsInPreorder())
    if (std::optional<CountedExit> exit = countedExitOf(*loop, dominance);
        exit && isEndless(*loop, *exit))
      endless.push_back(exit->branch);
  IRRewriter rewriter(body.getContext());
  for (cf::CondBranchOp branch : endless) {
    rewriter.setInsertionPoint(branch);
    rewriter.replaceOpWithNewOp<cf::BranchOp>(branch, branch.getTrueDest(),
                                              branch.getTrueDestOperands());
  }
  (void)eraseUnreachableBlocks(rewriter, body);
}

bool onlyPolls(const CFGLoop &loop) {
  return loop.getHeader()->getNumArguments() == 0 && loop.isInnermost() &&
         llvm::all_of(loop.blocks(), [](Block *block) {
           return llvm::all_of(*block, [](Operation &op) {
             return isa<memref::LoadOp>(op) || isMemoryEffectFree(&op);
           });
         });
}

/// Gives each edge into a polling loop's header a branch of its own.
void markPoll(const CFGLoop &loop, LoopBranches &branches) {
  Block *header = loop.getHeader();
  for (BlockOperand &edge : llvm::make_early_inc_range(header->getUses())) {
    Operation *from = edge.getOwner();
    bool repeats = loop.contains(from->getBlock());
    OpBuilder builder(from);
    edge.set(builder.createBlock(header));
    (repeats ? branches.polls : branches.pollEntries)
        .insert(cf::BranchOp::create(builder, from->getLoc(), header));
  }
}

} // namespace

LoopBranches classifyLoops(CoreCode &code) {
  Region &body = *code.body;
  LoopBranches branches;
  if (!body.hasOneBlock())
    cutEndlessLoops(body);
  if (body.hasOneBlock())
    return branches;

  DominanceInfo dominance;
  CFGLoopInfo loops(dominance.getDomTree(&body));
  SmallVector<CFGLoop *> polling;
  for (CFGLoop *loop : loops.getLoopsInPreorder()) {
    if (std::optional<CountedExit> exit = countedExitOf(*loop, dominance)) {
      noteCounter(*loop, *exit, code);
      code.countedLatches.insert(loop->getLoopLatch()->getTerminator());
      continue;
    }
    SmallVector<Block *> exiting;
    loop->getExitingBlocks(exiting);
    for (Block *block : exiting)
      code.openBranches.insert(block->getTerminator());
    if (exiting.empty()) {
      SmallVector<Block *> latches;
      loop->getLoopLatches(latches);
      for (Block *latch : latches)
        code.endlessLatches.insert(latch->getTerminator());
    } else if (onlyPolls(*loop)) {
      polling.push_back(loop);
    }
  }
  for (CFGLoop *loop : polling)
    markPoll(*loop, branches);

  // Every cycle, with one entry or several, has an edge that leads backwards.
  DenseSet<Block *> passed;
  for (Block *block : llvm::ReversePostOrderTraversal<Block *>(&body.front())) {
    passed.insert(block);
    if (llvm::any_of(block->getSuccessors(),
                     [&](Block *next) { return passed.contains(next); }))
      branches.latches.insert(block->getTerminator());
  }
  return branches;
}

} // namespace tileproof
