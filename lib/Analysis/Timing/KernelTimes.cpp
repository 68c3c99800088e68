#include "Analysis/Timing/KernelTimes.h"

#include <algorithm>

namespace tileproof {
namespace {

struct Wording {
  const char *name;
  const char *phrase;
};

constexpr std::array limitWordings = {
    Wording{"load-slot-a", "load slot A"},
    Wording{"load-slots", "the two load slots"},
    Wording{"store-slot", "the store slot"},
    Wording{"vector-slot", "the vector slot"},
    Wording{"move-slot", "the move slot"},
    Wording{"scalar-slot", "the scalar slot"},
    Wording{"chain", "a chain of operations that nothing overlaps"},
    Wording{"recurrence", "a chain from each trip to the next"},
    Wording{"routines", "routines that stand in for missing instructions"}};

constexpr std::array<Wording, remedyCount> remedyWordings = {
    {{"restrict", "declare the function's pointer parameters restrict"},
     {"promise-trips",
      "give the loop a constant count, or promise as many trips "
      "as it makes with min_iteration_count"},
     {"more-accumulators", "keep several partial results, not one"},
     {"native-shape", "use a native mmul shape"},
     {"block-floats", "define AIE_API_EMULATE_BFLOAT16_MMUL_WITH_BFP16, if the "
                      "lower precision will do"},
     {"avoid-float",
      "replace the emulated float arithmetic with vectors of bfloat16"},
     {"avoid-division",
      "replace the division with a shift, a mask or a multiplication"},
     {"use-vectors", "use vectors in place of scalars"}}};

constexpr double leastSaving = 0.1;

template <typename Key>
std::pair<Key, double> largestOf(const std::map<Key, double> &shares) {
  return *std::ranges::max_element(
      shares, {}, [](const auto &each) { return each.second; });
}

} // namespace

void CodeCost::add(const CodeCost &other, double times) {
  cycles += other.cycles * times;
  least.add(other.least, times);
  macs += other.macs * times;
  macCycles += other.macCycles * times;
  savings.add(other.savings, times);
}

KernelEstimate estimateOf(uint64_t calls, const BlockCounts &counts) {
  KernelEstimate estimate;
  estimate.calls = calls;
  if (counts.empty())
    return estimate;
  std::map<std::pair<std::string, Limit>, double> places;
  std::array<std::map<std::string, double>, remedyCount> savings;
  for (auto [block, count] : counts) {
    double times = static_cast<double>(count) /
                   static_cast<double>(std::max<uint64_t>(calls, 1));
    estimate.cost.add(block->cost, times);
    places[{block->line, block->limit}] += block->cost.cycles * times;
    for (size_t i = 0; i < remedyCount; ++i)
      savings[i][block->line] += block->cost.savings.at(i) * times;
  }
  const SlotCycles &least = estimate.cost.least;
  const auto *busiest = std::ranges::max_element(least);
  estimate.bound = *busiest;
  estimate.busiestSlot = static_cast<Limit>(busiest - least.begin());
  auto [place, cycles] = largestOf(places);
  std::tie(estimate.line, estimate.limit) = place;
  estimate.limitedCycles = cycles;
  for (size_t i = 0; i < remedyCount; ++i)
    if (double saved = estimate.cost.savings.at(i);
        saved > estimate.cost.cycles * leastSaving)
      estimate.hints.push_back(
          {static_cast<Remedy>(i), saved, largestOf(savings[i]).first});
  std::ranges::sort(estimate.hints, std::greater(),
                    [](const KernelEstimate::Hint &hint) {
                      return std::pair(hint.savedCycles, hint.remedy);
                    });
  return estimate;
}

const char *nameOf(Limit limit) {
  return limitWordings.at(static_cast<size_t>(limit)).name;
}
const char *nameOf(Remedy remedy) {
  return remedyWordings.at(static_cast<size_t>(remedy)).name;
}
const char *describe(Limit limit) {
  return limitWordings.at(static_cast<size_t>(limit)).phrase;
}
const char *describe(Remedy remedy) {
  return remedyWordings.at(static_cast<size_t>(remedy)).phrase;
}

} // namespace tileproof
