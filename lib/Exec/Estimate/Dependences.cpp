#include "Exec/Estimate/Dependences.h"

#include "Exec/Estimate/InstructionSteps.h"
#include "Exec/Kernel/Loops.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

#include <limits>

using namespace llvm;

namespace tileproof::estimate {
namespace {

/// An access is compared with so many before it, which keeps the work linear.
constexpr size_t accessWindow = 64;

struct Access {
  uint32_t node;
  bool writes;
  const SCEV *address;
  const Value *object;
  int64_t bytes;
};

enum class Overlap : uint8_t { Never, Maybe, Surely };

class GraphBuilder {
public:
  GraphBuilder(BasicBlock &block, const FunctionFacts &facts)
      : block(block), facts(facts), loop(facts.loops.getLoopFor(&block)) {}

  BlockGraph run();

private:
  uint32_t add(Step step);
  void add(Instruction &instruction);
  void addAccess(uint32_t node, Value *address, uint64_t bytes, bool writes);
  /// Within a trip, or else from one trip to a later one.
  Overlap overlapOf(const Access &a, const Access &b, bool isCarried) const;
  bool isFreeBranch(const Instruction &branch) const;
  void describeLoop();

  BasicBlock &block;
  const FunctionFacts &facts;
  const Loop *loop;
  BlockGraph graph;
  DenseMap<const Value *, uint32_t> nodes;
  std::vector<Access> accesses;
  std::optional<uint32_t> firstTableRead;
  std::optional<uint32_t> lastStore;
};

uint32_t GraphBuilder::add(Step step) {
  graph.nodes.push_back({step});
  return graph.nodes.size() - 1;
}

Overlap GraphBuilder::overlapOf(const Access &a, const Access &b,
                                bool isCarried) const {
  if (!a.writes && !b.writes)
    return Overlap::Never;
  if (a.object != b.object) {
    auto isConstant = [](const Value *object) {
      const auto *global = dyn_cast<GlobalVariable>(object);
      return global && global->isConstant();
    };
    bool areApart =
        isIdentifiedFunctionLocal(a.object) ||
        isIdentifiedFunctionLocal(b.object) || isConstant(a.object) ||
        isConstant(b.object) ||
        (isIdentifiedObject(a.object) && isIdentifiedObject(b.object));
    return areApart ? Overlap::Never : Overlap::Maybe;
  }
  std::optional<APInt> distance =
      facts.evolution.computeConstantDifference(b.address, a.address);
  if (!distance)
    return Overlap::Surely;
  // Such accesses go through a buffer together, and do not come back.
  if (isCarried && !facts.evolution.isLoopInvariant(a.address, loop))
    return Overlap::Never;
  return distance->sge(a.bytes) || distance->sle(-b.bytes) ? Overlap::Never
                                                           : Overlap::Surely;
}

void GraphBuilder::addAccess(uint32_t node, Value *address, uint64_t bytes,
                             bool writes) {
  if (graph.nodes[node].step.busy[Limit::ScalarSlot] > 0)
    return;
  Access access = {node, writes, facts.evolution.getSCEV(address),
                   getUnderlyingObjectAggressive(address),
                   static_cast<int64_t>(bytes)};
  for (const Access &earlier : ArrayRef(accesses).take_back(accessWindow)) {
    // Stores keep their order by their one slot.
    if (earlier.writes == writes)
      continue;
    if (Overlap within = overlapOf(earlier, access, false);
        within != Overlap::Never && !writes)
      (within == Overlap::Surely ? graph.nodes[node].follows
                                 : graph.nodes[node].mayFollow)
          .push_back(earlier.node);
    if (!loop)
      continue;
    Overlap carried = overlapOf(earlier, access, true);
    graph.carriesMemory |= carried == Overlap::Surely;
    graph.mayCarryMemory |= carried == Overlap::Maybe;
  }
  accesses.push_back(access);
  if (writes)
    lastStore = node;
}

void GraphBuilder::add(Instruction &instruction) {
  auto *fill = dyn_cast<MemIntrinsic>(&instruction);
  uint64_t bytes =
      fill ? fill->getLengthInBytes().value_or(APInt()).getZExtValue() : 0;
  std::vector<uint32_t> operands;
  if (auto *copy = dyn_cast<MemTransferInst>(&instruction)) {
    operands.push_back(add(sourceStepOf(instruction, facts)));
    addAccess(operands.back(), copy->getSource(), bytes, false);
  }
  uint32_t index = add(stepOf(instruction, facts));
  Node &node = graph.nodes[index];
  for (const Use &operand : instruction.operands()) {
    auto found = nodes.find(operand);
    if (found == nodes.end() || isa<PHINode>(instruction))
      continue;
    if (operand.getOperandNo() == 0 && node.step.accumulatorLatency > 0)
      node.accumulator = found->second;
    else
      operands.push_back(found->second);
  }
  node.operands = std::move(operands);
  nodes[&instruction] = index;
  if (node.step.role == Step::ReadsTable) {
    firstTableRead = firstTableRead.value_or(index);
    if (lastStore)
      node.follows.push_back(*lastStore);
  }
  if (fill)
    addAccess(index, fill->getDest(), bytes, true);
  else if (Value *address = getLoadStorePointerOperand(&instruction))
    addAccess(
        index, address,
        block.getDataLayout().getTypeStoreSize(getLoadStoreType(&instruction)),
        isa<StoreInst>(instruction));
}

/// A compiler takes a test that never changes out of its loop, and the API's
/// own tests stand for the core's address generators.
bool GraphBuilder::isFreeBranch(const Instruction &branch) const {
  return branch.getNumSuccessors() < 2 || isInApi(branch, facts.headers) ||
         (loop && loop->isInnermost() &&
          loop->isLoopInvariant(branch.getOperand(0)));
}

void GraphBuilder::describeLoop() {
  graph.isScalarWork =
      !accesses.empty() &&
      all_of(accesses,
             [](const Access &access) {
               return std::cmp_less(access.bytes, narrowestVectorBytes);
             }) &&
      none_of(block, [](const Instruction &instruction) {
        return instruction.getType()->isVectorTy();
      });
  if (!all_of(loop->blocks(), [&](const BasicBlock *each) {
        return loop->isLoopLatch(each) || isFreeBranch(*each->getTerminator());
      }))
    return;
  graph.kind = BlockGraph::Loop;
  graph.isCounted = facts.evolution.hasLoopInvariantBackedgeTakenCount(loop);
  bool isKnown = facts.evolution.getSmallConstantTripCount(loop) > 0 ||
                 isInApi(*loop->getLoopLatch()->getTerminator(), facts.headers);
  graph.promisedTrips = isKnown ? std::numeric_limits<double>::infinity()
                                : getIntLoopAttribute(loop, promisedTripsHint);
  if (firstTableRead && lastStore > firstTableRead)
    graph.nodes[*firstTableRead].carried = lastStore;
  graph.unrolling = std::max(
      getIntLoopAttribute(loop, "llvm.loop.unroll.count", /*Default=*/1), 1);
  if (&block != loop->getHeader())
    return;
  for (PHINode &phi : block.phis())
    if (auto last =
            nodes.find(phi.getIncomingValueForBlock(loop->getLoopLatch()));
        last != nodes.end() && last->second > nodes[&phi])
      graph.nodes[nodes[&phi]].carried = last->second;
}

BlockGraph GraphBuilder::run() {
  for (Instruction &instruction : block)
    add(instruction);
  graph.endsInJump = !isFreeBranch(*block.getTerminator());
  if (loop && loop->isInnermost() && loop->getLoopLatch())
    describeLoop();
  if (graph.kind == BlockGraph::Straight)
    graph.carriesMemory = graph.mayCarryMemory = false;
  return std::move(graph);
}

} // namespace

BlockGraph graphOf(BasicBlock &block, const FunctionFacts &facts) {
  return GraphBuilder(block, facts).run();
}

} // namespace tileproof::estimate
