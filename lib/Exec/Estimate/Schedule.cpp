#include "Exec/Estimate/Schedule.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tileproof::estimate {
namespace {

// These two are fitted to measurements, as docs/kernel-times.md says.

/// The registers hold the values of only so many trips at once.
constexpr double mostStages = 14;
constexpr double loopSetUpCycles = 2;

/// A slot that is busy for this share of the time is said to set the pace.
constexpr double busyShare = 0.7;
/// A vector does the work of at least so many scalars.
constexpr double vectorGain = 8;

/// The cycles of one slot, of which each has room for a load of 1.
class SlotTable {
public:
  /// Takes the first room from `cycle` on, and gives the last cycle of it.
  size_t take(size_t cycle, double amount);

private:
  size_t firstOpen(size_t cycle);

  std::vector<double> taken;
  /// For a full cycle, a later one that may not be.
  std::vector<size_t> next;
};

size_t SlotTable::firstOpen(size_t cycle) {
  size_t open = cycle;
  while (open < taken.size() && taken[open] >= 1)
    open = next[open];
  while (cycle != open)
    cycle = std::exchange(next[cycle], open);
  if (open >= taken.size()) {
    taken.resize(open + 1);
    next.resize(open + 1);
  }
  return open;
}

size_t SlotTable::take(size_t cycle, double amount) {
  while (amount > 0) {
    cycle = firstOpen(cycle);
    double part = std::min(amount, 1 - taken[cycle]);
    taken[cycle] = part == amount ? taken[cycle] + part : 1;
    next[cycle] = cycle + 1;
    amount -= part;
  }
  return cycle;
}

/// The block as it is, or as it would be after a remedy.
class Scheduler {
public:
  Scheduler(const BlockGraph &graph, std::optional<Remedy> remedy);

  Timing run() const;

private:
  /// When the node can begin, if the others' results come at those times.
  double readyTime(size_t index, const std::vector<double> &results) const;
  /// With each step as early as its operands and its slots allow.
  double length() const;
  /// The longest way from a value of one trip to that of the next.
  double recurrence() const;

  const BlockGraph &graph;
  std::optional<Remedy> remedy;
  std::vector<Step> steps;
  SlotCycles busy = {};
  double routineCycles = 0;
};

Scheduler::Scheduler(const BlockGraph &graph, std::optional<Remedy> remedy)
    : graph(graph), remedy(remedy) {
  for (const Node &node : graph.nodes) {
    Step &step = steps.emplace_back(node.step);
    if (remedy && step.remedy == remedy) {
      step.busy = {};
      step.busy[Limit::VectorSlot] = step.cyclesAfterRemedy;
      step.latency = step.cyclesAfterRemedy > 0 ? jumpCycles : 0;
      step.routineCycles = 0;
    }
    busy.add(step.busy);
    routineCycles += step.routineCycles;
  }
}

double Scheduler::readyTime(size_t index,
                            const std::vector<double> &results) const {
  const Node &node = graph.nodes[index];
  double ready = -std::numeric_limits<double>::infinity();
  for (uint32_t operand : node.operands)
    ready = std::max(ready, results[operand]);
  if (const Step &step = steps[index]; node.accumulator)
    ready = std::max(ready,
                     results[*node.accumulator] -
                         std::max(step.latency - step.accumulatorLatency, 0.0));
  return ready;
}

double Scheduler::length() const {
  std::array<SlotTable, bundleSlots> tables;
  std::vector<double> issues(steps.size());
  std::vector<double> results(steps.size());
  // Routines are left out of the times, and added at the end.
  double sinceRoutine = 0;
  double end = 0;
  for (size_t i = 0; i < steps.size(); ++i) {
    const Step &step = steps[i];
    double ready = std::max(readyTime(i, results), sinceRoutine);
    for (uint32_t access : graph.nodes[i].follows)
      ready = std::max(ready, issues[access] + 1);
    if (remedy != Remedy::Restrict)
      for (uint32_t access : graph.nodes[i].mayFollow)
        ready = std::max(ready, issues[access] + 1);
    if (step.routineCycles > 0)
      ready = sinceRoutine = end = std::max(ready, end);
    issues[i] = ready;
    for (size_t slot = 0; slot < bundleSlots; ++slot)
      if (step.busy.at(slot) > 0) {
        issues[i] = std::max(
            issues[i], static_cast<double>(tables[slot].take(
                           static_cast<size_t>(ready), step.busy.at(slot))));
        end = std::max(end, issues[i] + 1);
      }
    results[i] = issues[i] + step.latency;
  }
  return end + routineCycles;
}

double Scheduler::recurrence() const {
  double longest = 0;
  for (size_t first = 0; first < steps.size(); ++first) {
    std::optional<uint32_t> last = graph.nodes[first].carried;
    if (!last || (remedy == Remedy::MoreAccumulators &&
                  steps[first].role != Step::ReadsTable))
      continue;
    std::vector<double> results(steps.size(),
                                -std::numeric_limits<double>::infinity());
    results[first] = steps[first].latency;
    for (size_t i = first + 1; i <= *last; ++i)
      results[i] = readyTime(i, results) + steps[i].latency;
    longest = std::max(longest, results[*last]);
  }
  return longest;
}

Timing Scheduler::run() const {
  const auto *busiest = std::ranges::max_element(busy);
  double packed = std::ceil(*busiest);
  double alone = length();
  double carried = 0;
  Timing timing = {{alone}};
  double &cycles = timing.cost.cycles;
  if (graph.kind == BlockGraph::Loop && graph.isCounted) {
    carried = recurrence();
    // Peano starts no more trips at once than are sure to come, and one more
    // whose first steps have no effect.
    double promised =
        remedy == Remedy::PromiseTrips ? mostStages : graph.promisedTrips;
    double stages = promised == 0
                        ? mostStages
                        : std::min(promised + graph.unrolling, mostStages);
    double interval = std::max({packed, alone / stages, carried, 1.0});
    double overlap = std::max(alone - interval, 0.0);
    cycles = interval;
    timing.entryCycles = loopSetUpCycles;
    if (routineCycles > 0 || graph.carriesMemory ||
        (graph.mayCarryMemory && remedy != Remedy::Restrict))
      cycles += overlap;
    else if (promised == 0)
      cycles += overlap / graph.unrolling;
    else
      timing.entryCycles += overlap;
  } else if (graph.endsInJump) {
    // The block's own work fills the delay slots, as far as it goes.
    cycles = std::max(alone, jumpCycles) + 1;
  }

  if (routineCycles * 2 > cycles)
    timing.limit = Limit::Routines;
  else if (packed >= cycles * busyShare)
    timing.limit = static_cast<Limit>(busiest - busy.begin());
  else if (carried >= cycles)
    timing.limit = Limit::Recurrence;
  return timing;
}

bool mayHelp(const BlockGraph &graph, Remedy remedy) {
  bool isLoop = graph.kind == BlockGraph::Loop;
  switch (remedy) {
  case Remedy::Restrict:
    return graph.mayCarryMemory ||
           std::ranges::any_of(graph.nodes, [](const Node &node) {
             return !node.mayFollow.empty();
           });
  case Remedy::PromiseTrips:
    return isLoop && graph.promisedTrips < mostStages;
  case Remedy::MoreAccumulators:
    return isLoop;
  default:
    return std::ranges::any_of(graph.nodes, [&](const Node &node) {
      return node.step.remedy == remedy;
    });
  }
}

} // namespace

Timing timingOf(const BlockGraph &graph) {
  Timing timing = Scheduler(graph, std::nullopt).run();
  CodeCost &cost = timing.cost;
  for (const Node &node : graph.nodes) {
    cost.least.add(node.step.least);
    cost.macs += node.step.macs;
    cost.macCycles += node.step.macCycles;
  }
  auto savedBy = [&](const BlockGraph &changed, Remedy remedy) {
    return std::max(cost.cycles - Scheduler(changed, remedy).run().cost.cycles,
                    0.0);
  };
  for (size_t i = 0; i < remedyCount; ++i)
    if (auto remedy = static_cast<Remedy>(i); mayHelp(graph, remedy))
      cost.savings[remedy] = savedBy(graph, remedy);
  // A loop that lacks both gains nothing from either alone.
  if (graph.mayCarryMemory && graph.promisedTrips == 0) {
    BlockGraph promised = graph;
    promised.promisedTrips = mostStages;
    cost.savings[Remedy::Restrict] = cost.savings[Remedy::PromiseTrips] =
        savedBy(promised, Remedy::Restrict);
  }
  if (graph.isScalarWork)
    cost.savings[Remedy::UseVectors] = cost.cycles * (1 - 1 / vectorGain);
  return timing;
}

} // namespace tileproof::estimate
