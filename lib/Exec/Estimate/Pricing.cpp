#include "Exec/Estimate/Pricing.h"

#include "Exec/Estimate/Dependences.h"
#include "Exec/Kernel/SourceLines.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace tileproof::estimate {
namespace {

/// A block runs `times` for each step of the counter; if not exactly, at most.
struct Frequency {
  uint32_t counter;
  double times;
  bool isExact = true;
};

class FunctionPricer {
public:
  FunctionPricer(Function &function, TargetLibraryInfo &library, Prices &prices)
      : function(function), prices(prices), dominators(function),
        postDominators(function), loops(dominators), assumptions(function),
        evolution(function, library, assumptions, dominators, loops) {}

  void run(const ChipCode &code, const CoreModel &core, StringRef headers);

private:
  std::optional<Frequency> ownFrequency(const BasicBlock &block) const;
  std::optional<Frequency> tripFrequency(const Loop &loop);
  /// Those of the block's dominators are known.
  std::optional<Frequency> frequencyOf(const BasicBlock &block);
  std::string lineOf(const BasicBlock &block, StringRef headers) const;
  void charge(const BasicBlock *block, CodeCost cost, Limit limit,
              const std::string &line);

  Function &function;
  Prices &prices;
  DominatorTree dominators;
  PostDominatorTree postDominators;
  LoopInfo loops;
  AssumptionCache assumptions;
  ScalarEvolution evolution;
  DenseMap<uint32_t, unsigned> copies;
  DenseMap<const BasicBlock *, std::optional<Frequency>> frequencies;
};

/// The counter with the fewest copies is that of the outermost source block.
std::optional<Frequency>
FunctionPricer::ownFrequency(const BasicBlock &block) const {
  std::optional<Frequency> best;
  for (const Instruction &instruction : block)
    if (const auto *probe = dyn_cast<PseudoProbeInst>(&instruction)) {
      uint32_t counter = probe->getIndex()->getZExtValue();
      if (double times = 1.0 / copies.lookup(counter);
          !best || times > best->times)
        best = {counter, times};
    }
  return best;
}

std::optional<Frequency> FunctionPricer::tripFrequency(const Loop &loop) {
  for (const BasicBlock *block : loop.blocks())
    if (loops.getLoopFor(block) == &loop && loop.getLoopLatch() &&
        dominators.dominates(block, loop.getLoopLatch()))
      if (std::optional<Frequency> own = ownFrequency(*block))
        return own;
  // The API's own loops have no counters.
  std::optional<Frequency> entry = frequencies.lookup(
      dominators.getNode(loop.getHeader())->getIDom()->getBlock());
  if (entry) {
    entry->times *= std::max(evolution.getSmallConstantTripCount(&loop), 1U);
    entry->isExact = false;
  }
  return entry;
}

std::optional<Frequency> FunctionPricer::frequencyOf(const BasicBlock &block) {
  if (std::optional<Frequency> own = ownFrequency(block))
    return own;
  if (loops.isLoopHeader(&block))
    return tripFrequency(*loops.getLoopFor(&block));
  for (const DomTreeNode *node = dominators.getNode(&block)->getIDom(); node;
       node = node->getIDom()) {
    const BasicBlock *before = node->getBlock();
    if (const Loop *loop = loops.getLoopFor(before);
        loop && !loop->contains(&block))
      continue;
    std::optional<Frequency> frequency = frequencies.lookup(before);
    if (frequency)
      frequency->isExact &= postDominators.dominates(&block, before);
    return frequency;
  }
  return std::nullopt;
}

std::string FunctionPricer::lineOf(const BasicBlock &block,
                                   StringRef headers) const {
  if (const Loop *loop = loops.getLoopFor(&block))
    if (std::string line = ownLine(loop->getStartLoc(), headers); !line.empty())
      return line;
  for (const Instruction &instruction : block)
    if (std::string line = ownLine(instruction.getDebugLoc(), headers);
        !line.empty())
      return line;
  return "";
}

void FunctionPricer::charge(const BasicBlock *block, CodeCost cost, Limit limit,
                            const std::string &line) {
  std::optional<Frequency> frequency = frequencies.lookup(block);
  if (!frequency || cost.cycles == 0)
    return;
  if (!frequency->isExact)
    cost.least = {};
  Price &price = prices[frequency->counter];
  price.cost.add(cost, frequency->times);
  if (double share = cost.cycles * frequency->times;
      share > price.greatestShare)
    price = {price.cost, share, line, limit};
}

void FunctionPricer::run(const ChipCode &code, const CoreModel &core,
                         StringRef headers) {
  for (const Instruction &instruction : instructions(function))
    if (const auto *probe = dyn_cast<PseudoProbeInst>(&instruction))
      ++copies[probe->getIndex()->getZExtValue()];
  FunctionFacts facts = {code, core, headers, loops, evolution};
  for (DomTreeNode *node : depth_first(dominators.getRootNode())) {
    BasicBlock &block = *node->getBlock();
    std::optional<Frequency> frequency = frequencyOf(block);
    frequencies[&block] = frequency;
    BlockGraph graph = graphOf(block, facts);
    Timing timing = timingOf(graph);
    std::string line = lineOf(block, headers);
    charge(&block, timing.cost, timing.limit, line);
    if (loops.isLoopHeader(&block))
      charge(node->getIDom()->getBlock(), {timing.entryCycles}, Limit::Chain,
             line);
  }
}

} // namespace

Prices pricesOf(const ChipCode &code, const CoreModel &core,
                StringRef headers) {
  TargetLibraryInfoImpl knownFunctions(code.module->getTargetTriple());
  TargetLibraryInfo library(knownFunctions);
  Prices prices;
  for (Function &function : *code.module)
    if (!function.isDeclaration())
      FunctionPricer(function, library, prices).run(code, core, headers);
  return prices;
}

} // namespace tileproof::estimate
