// Deeper fifos. More room never makes a design hang, so the least depth that is
// enough is found by doubling and halving.

#include "Driver/Fixes/FixStrategies.h"

#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/Queries.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace tileproof::fix {
namespace {

constexpr size_t mostPools = 6;

/// The number in a fifo's text that sets the size of one pool.
class Depth {
public:
  static std::optional<Depth> of(const FixContext &context, const Pool &pool);

  Change set(int64_t count) const;
  /// "@in", and the tile if the number is for that alone.
  std::string name() const {
    return single ? pool.fifo.name
                  : cat(pool.fifo.name, " at tile ", pool.tile);
  }
  bool becomesList() const { return !single && !hadList; }

private:
  Depth(const FixContext &context, const Pool &pool, aie::FifoOp fifo)
      : pool(pool), text(context.textOf(fifo)), hadList(fifo.hasDepthList()),
        subject(context.draft.originOf(pool.fifo.at)) {}

  const Pool &pool;
  OpText text;
  bool hadList;
  OpId subject;
  /// Whether one number for all ends will do.
  bool single = false;
  unsigned end = 0;
  /// What each end has now.
  std::vector<int64_t> objects;
};

/// The pool of each end of a split fifo; null for an end without its own.
std::vector<const Pool *> poolsOfEnds(const Configuration &configuration,
                                      aie::FifoOp fifo, OpId at) {
  std::vector<const Pool *> unclaimed;
  for (const Pool &pool : configuration.pools)
    if (pool.fifo.at == at && !pool.external)
      unclaimed.push_back(&pool);
  std::vector<const Pool *> pools;
  // Pools were made in the order of the ends, which tells unplaced tiles apart.
  for (Value tile : fifo->getOperands()) {
    std::optional<aie::TileInfo> info = aie::tileInfo(tile);
    auto found = llvm::find_if(unclaimed, [&](const Pool *pool) {
      return info && info->kind == configuration.device->kindOf(pool->tile) &&
             (info->kind == TileKind::Memory ||
              info->coord().value_or(pool->tile) == pool->tile);
    });
    pools.push_back(found == unclaimed.end() ? nullptr : *found);
    if (found != unclaimed.end())
      unclaimed.erase(found);
  }
  return pools;
}

bool isShared(const Configuration &configuration, const Pool &pool) {
  auto hasEnd = [&](bool produces) {
    return llvm::any_of(configuration.fifoEnds, [&](const FifoEnd &end) {
      return &configuration.pools[end.pool] == &pool &&
             end.produces == produces;
    });
  };
  return hasEnd(true) && hasEnd(false);
}

/// The one of the design's that has pools of the fifo at this place.
const Configuration *configurationWith(const Design &design, OpId fifo) {
  for (uint32_t number = 0; number <= design.others.size(); ++number)
    if (const Configuration &each = design.numbered(number).configuration;
        llvm::any_of(each.pools,
                     [&](const Pool &pool) { return pool.fifo.at == fifo; }))
      return &each;
  return nullptr;
}

std::optional<Depth> Depth::of(const FixContext &context, const Pool &pool) {
  auto fifo = dyn_cast_if_present<aie::FifoOp>(context.opAt(pool.fifo.at));
  if (!fifo || pool.external || fifo.getInitValues() || fifo.getIterCount())
    return std::nullopt;
  const Configuration &configuration =
      *configurationWith(*context.design, pool.fifo.at);
  Depth depth(context, pool, fifo);
  std::vector<const Pool *> pools =
      poolsOfEnds(configuration, fifo, pool.fifo.at);
  for (auto [end, each] : llvm::enumerate(pools))
    depth.objects.push_back(each && !depth.hadList ? std::ssize(each->buffers)
                                                   : fifo.getDepth(end));
  bool shared = isShared(configuration, pool);
  if (!shared)
    depth.end = llvm::find(pools, &pool) - pools.begin();
  depth.single =
      !depth.hadList &&
      (shared || configuration.device->kindOf(pool.tile) == TileKind::Memory);
  if (depth.end == pools.size() || depth.text.operands().empty())
    return std::nullopt;
  return depth;
}

Change Depth::set(int64_t count) const {
  Change change = {cat("make ", name(), " ", count, " deep"), {}, {}, subject};
  OpText::Tokens written = text.operands().back();
  // In the generic form it is an attribute: a list, or a number and its type.
  if (auto values = text.valuesOf("elemNumber"); !values.empty())
    written = hadList ? values.front() : values.front().take_front(3);
  if (becomesList()) {
    std::vector<std::string> list;
    for (auto [index, now] : llvm::enumerate(objects))
      list.push_back(cat(index == end ? count : now, " : i32"));
    change.splices = {
        text.replace(written, cat("[", llvm::join(list, ", "), "]"))};
  } else if (single) {
    change.splices = {text.replace(written.take_front(), cat(count))};
  } else if (auto list = OpText::itemsOf(written); end < list.size()) {
    change.splices = {text.replace(list[end].take_front(), cat(count))};
  }
  return change;
}

/// Those that the finding names come first.
std::vector<const Pool *> fullPools(const FixContext &context) {
  std::vector<const Pool *> named;
  std::vector<const Pool *> others;
  std::vector<OpId> places = context.places();
  for (const WaitNode &node : context.waitGraph->nodes) {
    const Configuration *configuration =
        configurationWith(*context.design, node.pool);
    if (!configuration || !node.lock || !node.lock->pool ||
        node.lack != WaitNode::Lack::Room)
      continue;
    const Pool *pool = &configuration->pools[*node.lock->pool];
    std::vector<const Pool *> &list =
        llvm::is_contained(places, pool->fifo.at) ||
                llvm::is_contained(places, node.at)
            ? named
            : others;
    if (!llvm::is_contained(named, pool) && !llvm::is_contained(others, pool))
      list.push_back(pool);
  }
  llvm::append_range(named, others);
  named.resize(std::min(named.size(), mostPools));
  return named;
}

FixAttempt deepen(FixContext &context, const Pool &pool, const Depth &depth) {
  // It hangs at `low`, and does something else at `high`.
  int64_t low = std::ssize(pool.buffers);
  int64_t high = 0;
  Rule ruleAtLow = context.finding.rule;
  FixAttempt atHigh;
  while (high == 0 ? low < maxLockValue : low + 1 < high) {
    int64_t next = high == 0 ? std::clamp<int64_t>(2 * low, 1, maxLockValue)
                             : (low + high) / 2;
    FixAttempt attempt = context.attempt(depth.set(next));
    if (attempt.outcome == Outcome::Remains) {
      low = next;
      ruleAtLow = attempt.finding->rule;
    } else {
      high = next;
      atHigh = std::move(attempt);
    }
  }
  if ((high == 0 || atHigh.outcome == Outcome::Unfit) &&
      ruleAtLow != Rule::NeedsStreamBuffering && context.lessons.empty())
    context.lessons.push_back(
        {pool.fifo.at, cat("no depth of ", depth.name(),
                           " alone can help: the design still hangs at ", low,
                           high == 0 ? ", the most that a lock counts"
                                     : cat(", and ", high, " does not fit"))});
  atHigh.change.claim = cat(
      "depth ", high, " on ", depth.name(), " is the least that ",
      ruleAtLow == Rule::NeedsStreamBuffering ? "is sure to finish"
                                              : "finishes",
      depth.becomesList() ? "; a core takes its depth only from a list" : "");
  return atHigh;
}

} // namespace

FixAttempt deepenFifo(FixContext &context) {
  FixAttempt best;
  if (!context.waitGraph)
    return best;
  if (context.waitGraph->regardlessOfDepths) {
    if (llvm::any_of(context.waitGraph->nodes, [](const WaitNode &node) {
          return node.lock && node.lock->pool;
        }))
      context.lessons.push_back({context.finding.at,
                                 "no depth can help: nothing that this waits "
                                 "for is short of room in a fifo"});
    return best;
  }
  for (const Pool *pool : fullPools(context))
    if (std::optional<Depth> depth = Depth::of(context, *pool);
        depth && keepBest(best, deepen(context, *pool, *depth)))
      break;
  return best;
}

} // namespace tileproof::fix
