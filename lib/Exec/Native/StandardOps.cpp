#include "Exec/Native/StandardOps.h"

#include "Exec/Native/Lanes.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

#include "tileproof/core.h"

using namespace mlir;

namespace tileproof {
namespace {

static_assert(unsigned{CoreModes::TiesUp} == rnd_pos_inf &&
              unsigned{CoreModes::TiesToEven} == rnd_conv_even);

void setModes(CoreModes modes, Value registers) {
  LaneBuilder builder(registers.getLoc(), registers.getContext());
  builder.setInsertionPointAfterValue(registers);
  builder.setRegister(registers, offsetof(TileproofCore, rounding),
                      modes.rounding);
  builder.setRegister(registers, offsetof(TileproofCore, saturation),
                      modes.saturates);
}

Value narrow(Operation *op, const Narrowing &narrowing, const IRMapping &copies,
             Value registers) {
  LaneBuilder builder(op->getLoc(), op);
  auto flat = [&](Value original) {
    return builder.flatten(copies.lookup(original));
  };
  Type type = op->getResult(0).getType();
  Value exact = flat(narrowing.source);
  if (narrowing.factor) {
    Type wide = builder.getIntegerType(2 * LaneBuilder::widthOf(type));
    auto widened = [&](Value original) {
      return builder.resize(flat(original), wide);
    };
    exact = builder.resize(exact, wide);
    exact = builder.apply<arith::MulIOp>(exact, widened(narrowing.factor));
    if (narrowing.addend)
      exact = builder.apply<arith::AddIOp>(exact, widened(narrowing.addend));
  }
  Value shift = narrowing.shift ? flat(narrowing.shift) : nullptr;
  return builder.restore(
      builder.shiftRoundSaturate(exact, shift, getElementTypeOrSelf(type),
                                 narrowing.isSigned, registers),
      type);
}

class FloatLowering : LaneBuilder {
public:
  explicit FloatLowering(Operation *op)
      : LaneBuilder(op->getLoc(), op), op(op) {}

  /// Null if the op stays as it is.
  Value run();

private:
  Value wide(Value value) { return resize(flatten(value), getF32Type()); }
  Value multiplyAdd(Value a, Value b, Value addend) {
    Value product = compute<arith::MulIOp, arith::MulFOp>(wide(a), wide(b));
    return compute<arith::AddIOp, arith::AddFOp>(product, wide(addend));
  }
  Value sumOfLanes(vector::ReductionOp reduction);
  Value unrounded();

  Operation *op;
};

/// By halves. The first step from 32 lanes passes through bfloat16.
Value FloatLowering::sumOfLanes(vector::ReductionOp reduction) {
  Value sum = wide(reduction.getVector());
  for (int64_t half = lanesOf(sum.getType()) / 2; half > 0; half /= 2) {
    Value low = gather(sum, half, [](int64_t i) { return i; });
    sum = compute<arith::AddIOp, arith::AddFOp>(
        low, gather(sum, half, [&](int64_t i) { return i + half; }));
    if (half == 16 || half == 1)
      sum = resize(resize(sum, getBF16Type()), getF32Type());
  }
  return reduction.getAcc()
             ? apply<arith::AddFOp>(sum, wide(reduction.getAcc()))
             : sum;
}

Value FloatLowering::unrounded() {
  using namespace arith;
  Value first = op->getOperand(0);
  bool isBFloat = lanesOfBFloat(first.getType()) > 0;
  if (auto reduction = dyn_cast<vector::ReductionOp>(op))
    return isBFloat && reduction.getKind() == vector::CombiningKind::ADD
               ? sumOfLanes(reduction)
               : nullptr;
  Value second = op->getOperand(1);
  if (isa<vector::FMAOp>(op))
    return multiplyAdd(first, second, op->getOperand(2));
  if (isBFloat) {
    for (auto [term, other] : {std::pair(first, second), {second, first}})
      if (auto product = term.getDefiningOp<MulFOp>();
          isa<AddFOp>(op) && product && product->hasOneUse())
        return multiplyAdd(product.getLhs(), product.getRhs(), other);
    return nullptr;
  }
  first = flatten(first);
  second = flatten(second);
  if (isa<MulFOp>(op))
    return compute<MulIOp, MulFOp>(first, second);
  return isa<AddFOp>(op) ? compute<AddIOp, AddFOp>(first, second)
                         : compute<SubIOp, SubFOp>(first, second);
}

Value FloatLowering::run() {
  auto vector = dyn_cast<VectorType>(op->getOperand(0).getType());
  if (!vector || vector.isScalable() ||
      !isa<BFloat16Type, Float32Type>(vector.getElementType()) ||
      (lanesOf(vector) != 16 && lanesOf(vector) != 32))
    return nullptr;
  getContext()->loadDialect<vector::VectorDialect>();
  Value result = unrounded();
  return result ? restore(resize(result, vector.getElementType()),
                          op->getResult(0).getType())
                : nullptr;
}

} // namespace

void applyNarrowings(const CoreArithmetic &arithmetic, const IRMapping &copies,
                     function_ref<Value()> registers) {
  if (arithmetic.modes.rounding != CoreModes::Floor ||
      arithmetic.modes.saturates)
    setModes(arithmetic.modes, registers());
  // One may be the source of another, so all are built before any is used.
  SmallVector<std::pair<Value, Value>> replacements;
  for (const auto &[original, narrowing] : arithmetic.narrowings) {
    Operation *op = copies.lookup(original);
    replacements.emplace_back(op->getResult(0),
                              narrow(op, narrowing, copies, registers()));
  }
  for (auto [from, to] : replacements)
    from.replaceAllUsesWith(to);
}

void applyFloatRules(func::FuncOp core) {
  SmallVector<Operation *> ops;
  for (Operation &op : core.getOps())
    if (isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, vector::FMAOp,
            vector::ReductionOp>(op))
      ops.push_back(&op);
  for (Operation *op : ops)
    if (Value result = FloatLowering(op).run()) {
      op->getResult(0).replaceAllUsesWith(result);
      op->erase();
    }
}

} // namespace tileproof
