// What each kind of operation takes of a core. docs/kernel-times.md has the
// sources of these figures.

#ifndef TILEPROOF_EXEC_ESTIMATE_STEPS_H
#define TILEPROOF_EXEC_ESTIMATE_STEPS_H

#include "Analysis/Timing/KernelTimes.h"
#include "Target/Architecture.h"

#include <optional>

namespace tileproof::estimate {

constexpr double loadLatency = 7;
constexpr double moveLatency = 2;
/// A jump, a call or a return, with its delay slots.
constexpr double jumpCycles = 6;

/// An instruction, or the few that stand for one operation.
struct Step {
  /// A load or a store can do either conversion on its way, for nothing. Peano
  /// keeps a table's reads in order with all stores, `restrict` or not.
  enum Role : uint8_t { Other, Widens, Narrows, ReadsTable };

  SlotCycles busy = {};
  /// The part of that which no compiler could avoid.
  SlotCycles least = {};
  /// From its last instruction to its result.
  double latency = 0;
  /// If not 0, its first operand is an accumulator, which it needs only so long
  /// before the result.
  double accumulatorLatency = 0;
  /// The cycles of a routine, in which nothing else runs.
  double routineCycles = 0;
  double macs = 0;
  double macCycles = 0;
  Role role = Other;
  /// What would leave only `cyclesAfterRemedy` of it, in the vector slot.
  std::optional<Remedy> remedy = {};
  double cyclesAfterRemedy = 0;
};

struct Element {
  enum Kind : uint8_t { Integer, BFloat, Float, Block };

  Kind kind = Integer;
  /// Of each part, of which a complex number has two.
  unsigned bits = 32;
  unsigned parts = 1;

  double bytes() const { return bits * parts / 8.0; }
  bool isFloating() const { return kind != Integer; }
};

struct MatrixShape {
  double m = 1;
  double k = 1;
  double n = 1;
};

/// The steps of one operation on vectors.
struct Recipe {
  Step main;
  /// For each operand that is a vector, and not the accumulator. A compiler
  /// shares these between operations, and takes them out of loops.
  std::optional<Step> before = {};
  /// For the result.
  std::optional<Step> after = {};
};

class CoreModel {
public:
  explicit CoreModel(const Architecture &architecture);

  /// The widest load or store. AIE1's need only half as much alignment.
  double accessBytes() const {
    return architecture.vectorAlignment * (isOldest ? 2 : 1);
  }
  bool hasScalarFunctions() const { return isNewest; }

  Step load(double bytes, bool isAligned, bool needsSlotA) const;
  Step store(double bytes, bool isAligned) const;
  /// From vectors to accumulators and back. `bytes` are the vector's.
  Step widen(double bytes) const;
  Step narrow(double bytes) const;

  /// `rounds` times over a vector. If `isCertain`, the first counts for the
  /// bound.
  static Step move(double bytes, double rounds = 1, bool isCertain = false);
  static Step scalar(double latency = 1, bool isCertain = false);
  static Step routine(double cycles, std::optional<Remedy> remedy = {});
  /// A scalar's sum or conversion, which the vector unit does.
  Step scalarFloat() const;

  Recipe floatSum(Element element, double lanes, bool accumulates) const;
  Recipe product(Element a, Element b, double lanes) const;
  Recipe slidingProduct(Element a, Element b, double lanes,
                        double points) const;
  Recipe matrixProduct(Element a, Element b, MatrixShape shape,
                       bool goesThroughBlocks) const;
  /// A product that the source names by its instruction.
  Step instruction(Element a, Element b, double macs) const;
  /// One of those that fills the multipliers.
  Step instruction(Element a, Element b) const;
  /// The share of one point in a stage of an FFT.
  Step fftPoint(unsigned radix, Element in, Element twiddle, Element out) const;
  Step reduction(Element element, double lanes, bool isArithmetic) const;
  /// The loads from a table, alone and with the work on their indices and
  /// entries.
  static Step tableLoad(double lanes);
  Step lookup(double lanes) const;
  /// So many dependent products and conversions for each 16 lanes.
  Step series(double lanes, double terms) const;

private:
  /// The most multiply-accumulates in a cycle.
  double peakOf(Element a, Element b) const;
  Step multiplier(Element a, Element b, double cycles, double macs) const;
  std::vector<MatrixShape> nativeShapes(Element a, Element b) const;
  Recipe emulatedFloatProduct(double lanes) const;

  const Architecture &architecture;
  bool isOldest;
  bool isNewest;
};

} // namespace tileproof::estimate

#endif
