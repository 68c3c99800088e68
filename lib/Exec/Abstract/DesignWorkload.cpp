#include "Exec/Abstract/DesignWorkload.h"

#include "Dialect/IR/Queries.h"
#include "Elaborate/Design.h"
#include "Exec/Abstract/WorkGuesses.h"

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Dominance.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace tileproof {
namespace {

/// What a vector unit takes in a cycle.
constexpr uint64_t vectorBits = 512;

uint64_t roughCycles(Operation &op) {
  if (op.hasTrait<OpTrait::ConstantLike>() || isa<ViewLikeOpInterface>(op) ||
      (op.hasTrait<OpTrait::IsTerminator>() && op.getNumSuccessors() < 2))
    return 0;
  uint64_t bits = 1;
  for (Type type :
       llvm::concat<Type>(op.getOperandTypes(), op.getResultTypes()))
    bits = std::max(bits, aie::bitWidth(type));
  return llvm::divideCeil(bits, vectorBits);
}

bool isTimedSite(const CoreCode &code, const CoreOutline &outline,
                 Operation *op) {
  auto site = code.siteOf.find(op);
  return site != code.siteOf.end() &&
         outline.sites[site->second].kind != Site::Yield;
}

DenseSet<const CFGLoop *> loopsWithSites(const CoreCode &code,
                                         const CoreOutline &outline,
                                         const CFGLoopInfo &loops) {
  DenseSet<const CFGLoop *> found;
  for (auto [op, site] : code.siteOf)
    if (isTimedSite(code, outline, op))
      for (CFGLoop *loop = loops.getLoopFor(op->getBlock()); loop;
           loop = loop->getParentLoop())
        found.insert(loop);
  return found;
}

/// Whether two ways out of a block meet before either has passed one of `ends`.
bool waysMeet(Block &branch, const DenseSet<Block *> &ends) {
  DenseMap<Block *, Block *> reachedFrom;
  for (Block *way : branch.getSuccessors())
    for (SmallVector<Block *> open = {way}; !open.empty();) {
      Block *block = open.pop_back_val();
      auto [first, fresh] = reachedFrom.try_emplace(block, way);
      if (first->second != way)
        return true;
      if (fresh && !ends.contains(block))
        llvm::append_range(open, block->getSuccessors());
    }
  return false;
}

void addGuesses(const CoreCode &code, const CoreOutline &outline,
                WorkGuesses &guesses) {
  if (code.body->hasOneBlock())
    return;
  DominanceInfo dominance;
  CFGLoopInfo loops(dominance.getDomTree(code.body));
  DenseSet<const CFGLoop *> synchronising =
      loopsWithSites(code, outline, loops);
  for (const CFGLoop *loop : loops.getLoopsInPreorder())
    if (!synchronising.contains(loop) && !loop->hasNoExitBlocks() &&
        llvm::none_of(loop->getHeader()->getArguments(), [&](Value counter) {
          return code.counters.contains(counter);
        }))
      guesses.loops.insert(code.tile);

  DenseSet<Block *> withSites;
  for (auto [op, site] : code.siteOf)
    if (isTimedSite(code, outline, op))
      withSites.insert(op->getBlock());
  if (llvm::any_of(*code.body, [&](Block &block) {
        const CFGLoop *loop = loops.getLoopFor(&block);
        return block.getNumSuccessors() > 1 &&
               !(loop && loop->isLoopExiting(&block)) &&
               waysMeet(block, withSites);
      }))
    guesses.branches.insert(code.tile);
}

} // namespace

WorkGuesses findWorkGuesses(const Design &design) {
  WorkGuesses guesses;
  for (uint32_t number = 0; number <= design.others.size(); ++number) {
    const Design &part = design.numbered(number);
    for (auto [code, outline] : llvm::zip(part.cores, part.configuration.cores))
      if (!outline.unsupported && !code.body->empty())
        addGuesses(code, outline, guesses);
  }
  return guesses;
}

class DesignWorkload::Paths {
public:
  Paths(const CoreCode &code, const CoreOutline &outline);

  const std::vector<Work> *between(std::optional<uint32_t> from, uint32_t to);

private:
  bool takesTime(Operation *op) const { return isTimedSite(code, outline, op); }
  void findQuietLoops();
  void add(Operation &op, uint64_t times, std::vector<Work> &work) const;
  /// Adds the ops from `op` on, and gives the site that ends them, if any.
  Operation *addRest(Operation *op, std::vector<Work> &work) const;
  std::vector<Work> find(Operation *first, Operation *goal) const;

  const CoreCode &code;
  const CoreOutline &outline;
  std::vector<Operation *> siteOps;
  /// The outermost loops with no site, by their headers.
  struct QuietLoop {
    std::vector<Work> work;
    SmallVector<Block *> exits;
  };
  std::optional<DenseMap<Block *, QuietLoop>> quietLoops;
  std::map<std::pair<std::optional<uint32_t>, uint32_t>, std::vector<Work>>
      known;
};

DesignWorkload::Paths::Paths(const CoreCode &code, const CoreOutline &outline)
    : code(code), outline(outline), siteOps(outline.sites.size()) {
  for (auto [op, site] : code.siteOf)
    siteOps[site] = op;
}

void DesignWorkload::Paths::add(Operation &op, uint64_t times,
                                std::vector<Work> &work) const {
  if (auto call = dyn_cast<func::CallOp>(op))
    return work.push_back({Work::Call, times, call.getCallee().str()});
  if (auto event = dyn_cast<aie::EventOp>(op))
    return work.push_back({Work::Event, static_cast<uint64_t>(event.getVal())});
  if (work.empty() || work.back().kind != Work::Code)
    work.emplace_back();
  work.back().amount =
      llvm::SaturatingMultiplyAdd(roughCycles(op), times, work.back().amount);
}

void DesignWorkload::Paths::findQuietLoops() {
  quietLoops.emplace();
  if (code.body->hasOneBlock())
    return;
  DominanceInfo dominance;
  CFGLoopInfo loops(dominance.getDomTree(code.body));
  DenseSet<const CFGLoop *> synchronising =
      loopsWithSites(code, outline, loops);
  for (Block &block : *code.body) {
    uint64_t times = 1;
    CFGLoop *outermost = nullptr;
    for (CFGLoop *loop = loops.getLoopFor(&block);
         loop && !synchronising.contains(loop); loop = loop->getParentLoop()) {
      outermost = loop;
      for (Value counter : loop->getHeader()->getArguments())
        if (auto found = code.counters.find(counter);
            found != code.counters.end())
          times = llvm::SaturatingMultiply(times, found->second.values);
    }
    if (!outermost)
      continue;
    auto [quiet, fresh] = quietLoops->try_emplace(outermost->getHeader());
    if (fresh)
      outermost->getExitBlocks(quiet->second.exits);
    for (Operation &op : block)
      add(op, times, quiet->second.work);
  }
}

Operation *DesignWorkload::Paths::addRest(Operation *op,
                                          std::vector<Work> &work) const {
  for (; op && !takesTime(op); op = op->getNextNode())
    add(*op, 1, work);
  return op;
}

/// Takes the way through the fewest blocks, but one with a call before one
/// without.
std::vector<Work> DesignWorkload::Paths::find(Operation *first,
                                              Operation *goal) const {
  std::deque<std::pair<Operation *, std::vector<Work>>> open = {{first, {}}};
  DenseMap<Block *, size_t> mostCalls;
  std::optional<std::vector<Work>> best;
  auto callsIn = [](const std::vector<Work> &work) -> size_t {
    return std::ranges::count(work, Work::Call, &Work::kind);
  };
  // A way that goes round a loop without meeting its sites must end.
  for (size_t steps = 4 * code.body->getBlocks().size() + 1;
       steps > 0 && !open.empty(); --steps, open.pop_front()) {
    auto &[op, work] = open.front();
    SmallVector<Block *> next(op->getBlock()->getSuccessors());
    if (auto quiet = quietLoops->find(op->getBlock());
        quiet != quietLoops->end()) {
      llvm::append_range(work, quiet->second.work);
      next = quiet->second.exits;
    } else if (Operation *site = addRest(op, work)) {
      if (site == goal && (!best || callsIn(work) > callsIn(*best)))
        best = work;
      continue;
    }
    for (Block *block : next)
      if (auto [most, fresh] = mostCalls.try_emplace(block, callsIn(work));
          fresh || std::exchange(most->second, callsIn(work)) < callsIn(work))
        open.emplace_back(&block->front(), work);
  }
  return best.value_or(std::vector<Work>());
}

const std::vector<Work> *
DesignWorkload::Paths::between(std::optional<uint32_t> from, uint32_t to) {
  if (to >= siteOps.size() || !takesTime(siteOps[to]))
    return nullptr;
  if (!quietLoops)
    findQuietLoops();
  auto [slot, fresh] = known.try_emplace({from, to});
  if (!fresh)
    return &slot->second;
  Operation *first = &code.body->front().front();
  if (from)
    first = siteOps[*from]->getNumSuccessors() > 0
                ? &siteOps[*from]->getSuccessor(0)->front()
                : siteOps[*from]->getNextNode();
  if (first)
    slot->second = find(first, siteOps[to]);
  return &slot->second;
}

DesignWorkload::DesignWorkload(const Design &design, CallMeters *meters)
    : meters(meters) {
  for (uint32_t number = 0; number <= design.others.size(); ++number) {
    const Design &part = design.numbered(number);
    for (auto [code, outline] : llvm::zip(part.cores, part.configuration.cores))
      cores[{outline.tile, outline.at}] =
          std::make_unique<Paths>(code, outline);
  }
}

DesignWorkload::~DesignWorkload() = default;

const std::vector<Work> *DesignWorkload::between(const CoreOutline &core,
                                                 std::optional<uint32_t> from,
                                                 uint32_t to) {
  if (beforeReading)
    beforeReading();
  return cores.at({core.tile, core.at})->between(from, to);
}

} // namespace tileproof
