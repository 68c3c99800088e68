// Builds `arith` and `vector` ops on flat vectors of signless lanes.

#ifndef TILEPROOF_EXEC_NATIVE_LANES_H
#define TILEPROOF_EXEC_NATIVE_LANES_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace tileproof {

class LaneBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;
  using Value = mlir::Value;
  using Type = mlir::Type;

  static int64_t lanesOf(Type type);
  static unsigned widthOf(Type type);
  static bool isFloat(Type type);
  /// A vector of one dimension with no sign; a scalar has one lane.
  static mlir::VectorType flatType(Type type);

  Value flatten(Value value);
  /// The inverse, for a type of as many bits.
  Value restore(Value flat, Type type);

  /// Lane i is lane `source(i)`.
  Value gather(Value from, int64_t lanes,
               llvm::function_ref<int64_t(int64_t)> source);
  Value join(Value low, Value high);
  /// The same bits, in lanes of another type.
  Value recut(Value from, Type element);
  /// Each lane as a cast would give it. Floats and integers do not mix.
  Value resize(Value from, Type element, bool isSigned = true);
  /// An integer in every lane of a vector like `model`.
  Value like(Value model, int64_t number);
  Value like(Value model, Value scalar);

  /// Applies the op that fits the lanes.
  template <typename IntegerOp, typename FloatOp = IntegerOp>
  Value apply(Value a, Value b) {
    if (isFloat(a.getType()))
      return FloatOp::create(*this, a.getType(), a, b);
    return IntegerOp::create(*this, a.getType(), a, b);
  }
  /// The same as the vector unit does it, which has no subnormal numbers.
  template <typename IntegerOp, typename FloatOp>
  Value compute(Value a, Value b) {
    a = withoutSubnormals(a);
    return withoutSubnormals(
        apply<IntegerOp, FloatOp>(a, withoutSubnormals(b)));
  }
  Value withoutSubnormals(Value from);

  // `registers` points to a core's `TileproofCore`.

  void setRegister(Value registers, size_t offset, int32_t value);
  /// Narrows integers under the core's modes. The shift is the first lane of
  /// its value, or null for none.
  Value shiftRoundSaturate(Value from, Value shift, Type element, bool isSigned,
                           Value registers);

private:
  Value addressOf(Value registers, size_t offset);
  Value mode(Value model, Value registers, size_t offset);
  Value shiftRounding(Value from, Value shift, Value rounding);
};

} // namespace tileproof

#endif
