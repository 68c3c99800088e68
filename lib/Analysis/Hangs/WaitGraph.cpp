#include "Analysis/Hangs/WaitGraph.h"

#include "Analysis/Hangs/Amounts.h"
#include "Analysis/Hangs/WaitNotes.h"
#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

#include <set>

namespace tileproof {
namespace {

class WaitGraphBuilder {
public:
  explicit WaitGraphBuilder(Array &array)
      : array(array), configuration(array.fabric.configuration), waits(array) {}

  WaitGraph take(const Sequence &sequence, uint32_t dispatch);
  WaitNode describe(const Agent &agent, const Wait &wait) const;

private:
  uint32_t numberOf(const Agent &agent);
  void visit(uint32_t number);
  void describeCore(const Core &core, WaitNode &node) const;
  void describeChannel(const Channel &channel, WaitNode &node) const;
  void describeLock(const LockUse &use, WaitNode &node) const;
  bool depthMayMatter(const WaitNode &node, const Wait &wait) const;
  bool orderMayMatter(const Sequence &sequence, uint32_t dispatch) const;

  Array &array;
  const Configuration &configuration;
  Waits waits;
  WaitGraph result;
  /// One for each node after the host.
  llvm::SetVector<const Agent *> agents;
};

void WaitGraphBuilder::describeCore(const Core &core, WaitNode &node) const {
  node.port = Port{core.outline.tile, Port::Core};
  node.at = core.lastSite() ? core.site().at : core.outline.at;
  std::set<uint32_t> ends;
  for (const Site &site : core.outline.sites)
    if (site.kind == Site::AcquireObjects && ends.insert(site.fifoEnd).second)
      if (uint32_t held = array.cores.holding(site.fifoEnd).held)
        node.holds.push_back(
            cat(counted(held, "object"), " of ",
                configuration.fifoEnds[site.fifoEnd].fifo.name));
}

void WaitGraphBuilder::describeChannel(const Channel &channel,
                                       WaitNode &node) const {
  const PayloadInfo &payload = configuration.payloadOf(channel.port);
  node.port = channel.port;
  node.at = channel.current().at ? channel.current().at : payload.at;
  node.name = cat(channel.port);
  if (!payload.name.empty()) {
    node.name += ", for " + payload.name;
    node.fifo = payload;
  }
  uint64_t moved = channel.movedInDescriptor();
  if (moved == 0)
    return;
  uint64_t length = channel.current().length;
  Unit unit = Unit::elements(payload, {moved, length});
  node.holds.push_back(
      cat("a transfer at ", unit.count(moved), " of ", unit(length)));
}

void WaitGraphBuilder::describeLock(const LockUse &use, WaitNode &node) const {
  int32_t value = array.fabric.locks.valueOf(use.lock);
  node.shortBy = use.value - value;
  if (auto info = configuration.locks.find(use.lock);
      info != configuration.locks.end())
    node.lock = info->second;
  const Pool *pool = poolOfLock(configuration, use.lock);
  if (!pool) {
    node.needs = cat(configuration.nameOfLock(use.lock), " to go from ", value,
                     " to ", use.value);
    return;
  }
  bool room = node.lock->countsFree;
  node.lack = room ? WaitNode::Lack::Room : WaitNode::Lack::Data;
  node.fifo = node.fifo.value_or(pool->fifo);
  node.pool = pool->fifo.at;
  node.needs = room ? cat("room in ", pool->fifo.name, ", which has ",
                          describeSize(*pool))
                    : cat("another object of ", node.fifo->name);
}

WaitNode WaitGraphBuilder::describe(const Agent &agent,
                                    const Wait &wait) const {
  WaitNode node = {nameOf(configuration, agent)};
  if (const Core *core = asCore(&agent)) {
    describeCore(*core, node);
    if (wait.kind == Wait::Lock && core->site().kind == Site::AcquireObjects)
      node.fifo = configuration.fifoEnds[core->site().fifoEnd].fifo;
  } else if (const Channel *channel = asChannel(&agent)) {
    describeChannel(*channel, node);
    node.lack = channel->sink ? WaitNode::Lack::Room : WaitNode::Lack::Data;
  } else {
    node.port = static_cast<const ControlPort &>(agent).sink.port;
  }
  if (wait.kind != Wait::Lock)
    node.lack = WaitNode::Lack::Other;
  switch (wait.kind) {
  case Wait::Lock:
    describeLock(wait.lock, node);
    break;
  case Wait::Words:
    node.needs = "data from its stream";
    break;
  case Wait::Room:
    node.needs = cat("room at ", wait.sink->port);
    break;
  case Wait::Arbiter:
    node.needs =
        array.fabric.streams.wiring().arbiters[*wait.source->busyArbiter].name;
    break;
  case Wait::Queue:
    node.needs =
        cat("room in the queue of ", asCore(&agent)->awaitedQueue()->port);
    break;
  case Wait::Route:
    node.needs = "a route";
    break;
  case Wait::Memory:
    node.needs = "memory to change";
    break;
  case Wait::Disabled:
    node.needs = "to be enabled";
    break;
  default:
    break;
  }
  return node;
}

/// Among nodes that wait only for each other, none goes further unless one is
/// given room, or a chain whose length is a depth is made longer.
bool WaitGraphBuilder::depthMayMatter(const WaitNode &node,
                                      const Wait &wait) const {
  switch (wait.kind) {
  case Wait::Lock:
    return node.lock && node.lock->pool &&
           (node.lock->countsFree ||
            !configuration.device->architecture->countingLocks);
  case Wait::Done:
    return node.fifo &&
           configuration.device->kindOf(node.port->tile) != TileKind::Shim;
  case Wait::Words:
  case Wait::Room:
  case Wait::Route:
    return false;
  default:
    return true;
  }
}

/// Other depths give another order, which counts only if agents compete, or if
/// the host changes what running agents see.
bool WaitGraphBuilder::orderMayMatter(const Sequence &sequence,
                                      uint32_t dispatch) const {
  bool running = dispatch > 0;
  for (const Instruction &each : sequence.instructions) {
    if (std::holds_alternative<Push>(each.action) ||
        std::holds_alternative<Await>(each.action))
      running = true;
    else if (running && !std::holds_alternative<WriteDescriptor>(each.action))
      return true;
  }
  return !array.fabric.drops.empty() ||
         !array.fabric.faults.findings().empty() ||
         !array.fabric.streams.wiring().arbiters.empty() ||
         llvm::any_of(configuration.pools,
                      [](const Pool &pool) { return pool.external; }) ||
         llvm::any_of(configuration.locks, [&](const auto &lock) {
           return array.fabric.locks.isContested(lock.first);
         });
}

uint32_t WaitGraphBuilder::numberOf(const Agent &agent) {
  agents.insert(&agent);
  return llvm::find(agents, &agent) - agents.begin() + 1;
}

void WaitGraphBuilder::visit(uint32_t number) {
  const Agent &agent = *agents[number - 1];
  Wait wait = waits.waitOf(agent);
  WaitNode &node = result.nodes.emplace_back(describe(agent, wait));
  if (depthMayMatter(node, wait))
    result.regardlessOfDepths = false;
  std::vector<const Agent *> suppliers = awaitedBy(waits, agent);
  for (const Agent *supplier : suppliers)
    node.waitsFor.push_back(numberOf(*supplier));
  // A core cannot see what its lock counts, but the channel across from it can.
  if (const Channel *other =
          suppliers.empty() ? nullptr : asChannel(suppliers.front());
      other && wait.kind == Wait::Lock && node.lack == WaitNode::Lack::Other)
    node.lack = other->source ? WaitNode::Lack::Room : WaitNode::Lack::Data;
}

WaitGraph WaitGraphBuilder::take(const Sequence &sequence, uint32_t dispatch) {
  const Channel *awaited = array.awaited();
  result.nodes.push_back(
      {.name = "the host",
       .at = array.unfinished().front().at,
       .needs = awaited
                    ? "a TCT from " + configuration.nameOfPort(awaited->port)
                    : "a word to change"});
  result.chainLength = 1;
  if (!awaited)
    return result;
  result.regardlessOfDepths = !orderMayMatter(sequence, dispatch);
  agents.insert_range(WaitChain(waits, *awaited).agents);
  result.chainLength += agents.size();
  result.nodes.front().waitsFor = {1};
  for (uint32_t number = 1; number <= agents.size(); ++number)
    visit(number);
  return result;
}

} // namespace

std::vector<const Agent *> awaitedBy(Waits &waits, const Agent &agent) {
  std::vector<const Agent *> suppliers = waits.suppliersOf(agent);
  if (Wait wait = waits.waitOf(agent); wait.kind == Wait::Lock)
    for (const Agent *former : waits.everSupply(wait.lock))
      if (!llvm::is_contained(suppliers, former) &&
          waits.waitOf(*former).kind == Wait::Done)
        suppliers.push_back(former);
  std::erase(suppliers, &agent);
  return suppliers;
}

WaitChain::WaitChain(Waits &waits, const Agent &first) : agents{&first} {
  for (;;) {
    std::vector<const Agent *> next = waits.suppliersOf(*agents.back());
    std::erase(next, agents.back());
    // One that has finished is to blame only if nobody else is left.
    if (next.empty())
      next = awaitedBy(waits, *agents.back());
    if (next.empty())
      return;
    auto fresh = llvm::find_if(next, [&](const Agent *each) {
      return !llvm::is_contained(agents, each);
    });
    if (fresh == next.end()) {
      cycleStart = llvm::find(agents, next.front()) - agents.begin();
      return;
    }
    agents.push_back(*fresh);
  }
}

WaitNode describeWait(Array &array, const Agent &agent) {
  return WaitGraphBuilder(array).describe(agent, Waits(array).waitOf(agent));
}

WaitGraph takeWaitGraph(Array &array, const Sequence &sequence,
                        uint32_t dispatch) {
  return WaitGraphBuilder(array).take(sequence, dispatch);
}

} // namespace tileproof
