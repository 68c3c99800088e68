// What a kernel's calls are expected to take on the chip, from how often each
// of its blocks has run. Exec/Estimate gives the blocks their costs.

#ifndef TILEPROOF_ANALYSIS_TIMING_KERNELTIMES_H
#define TILEPROOF_ANALYSIS_TIMING_KERNELTIMES_H

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace tileproof {

/// What sets the pace of some code. The slots of a core's bundle come first.
enum class Limit : uint8_t {
  /// The only one for scalars and accumulators.
  LoadSlotA,
  /// A and B together, so that one load takes half a cycle.
  LoadSlots,
  StoreSlot,
  VectorSlot,
  MoveSlot,
  ScalarSlot,
  /// Operations wait for each other, and nothing fills the gaps.
  Chain,
  /// Each trip of a loop waits for a result of the trip before.
  Recurrence,
  /// Calls of the compiler's library, for what the core has no instruction for.
  Routines,
};
constexpr size_t bundleSlots = 6;

/// A change to a kernel that may make it quicker.
enum class Remedy : uint8_t {
  Restrict,
  PromiseTrips,
  MoreAccumulators,
  NativeShape,
  BlockFloats,
  AvoidFloat,
  AvoidDivision,
  UseVectors,
};
constexpr size_t remedyCount = 8;

/// Figures that are indexed by the members of an enumeration.
template <typename Key, size_t Count>
struct FiguresBy : std::array<double, Count> {
  double &operator[](Key key) { return this->at(static_cast<size_t>(key)); }
  double operator[](Key key) const {
    return this->at(static_cast<size_t>(key));
  }
  void add(const FiguresBy &other, double times = 1) {
    for (size_t i = 0; i < Count; ++i)
      this->at(i) += other.at(i) * times;
  }
};
using SlotCycles = FiguresBy<Limit, bundleSlots>;

/// What some code takes. All its figures add up over runs.
struct CodeCost {
  double cycles = 0;
  /// What no compiler could take from each slot.
  SlotCycles least = {};
  /// Multiply-accumulates, and the cycles that they take at the core's peak.
  double macs = 0;
  double macCycles = 0;
  /// The cycles that each would save by itself.
  FiguresBy<Remedy, remedyCount> savings = {};

  void add(const CodeCost &other, double times);
};

/// One run of a block of a kernel's source. It is a constant in the kernel's
/// object, and lives as long as that.
struct BlockCost {
  CodeCost cost;
  /// "FILE:LINE"; may be empty.
  const char *line;
  Limit limit;
};

/// How often each block has run.
using BlockCounts = std::vector<std::pair<const BlockCost *, uint64_t>>;

/// The figures are the mean of one call.
struct KernelEstimate {
  struct Hint {
    Remedy remedy;
    double savedCycles;
    /// Where it saves most.
    std::string line;
  };

  uint64_t calls = 0;
  CodeCost cost;
  double bound = 0;
  Limit busiestSlot = Limit::ScalarSlot;
  /// The code that takes longest: what limits it, where it is, and its cycles.
  Limit limit = Limit::Chain;
  std::string line;
  double limitedCycles = 0;
  /// Those that save a tenth or more, the best first.
  std::vector<Hint> hints;
};
using KernelEstimates = std::map<std::string, KernelEstimate>;

KernelEstimate estimateOf(uint64_t calls, const BlockCounts &counts);

/// As in JSON: "vector-slot", "restrict".
const char *nameOf(Limit limit);
const char *nameOf(Remedy remedy);
/// As in a sentence: "the vector slot", "declare the pointers restrict".
const char *describe(Limit limit);
const char *describe(Remedy remedy);

} // namespace tileproof

#endif
