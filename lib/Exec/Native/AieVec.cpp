// These ops are read with no rules, so each lowering checks the shapes that it
// relies on, and gives null if they are wrong. MLIR's verifier finds the rest.

#include "Exec/Native/AieVec.h"

#include "Exec/Native/Lanes.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace tileproof {
namespace {

/// The widest register is an accumulator of 2048 bits; this leaves room.
constexpr int64_t mostBits = 8192;

bool hasLanes(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!getElementTypeOrSelf(type).isIntOrFloat() ||
      (vector ? vector.isScalable() || vector.getRank() == 0
              : isa<ShapedType>(type)))
    return false;
  return LaneBuilder::widthOf(type) > 0 &&
         LaneBuilder::lanesOf(type) <= mostBits &&
         LaneBuilder::lanesOf(type) * LaneBuilder::widthOf(type) <= mostBits;
}

int64_t bitsOf(Type type) {
  return LaneBuilder::lanesOf(type) * LaneBuilder::widthOf(type);
}

class OpLowering : LaneBuilder {
public:
  OpLowering(Operation *op, Value registers)
      : LaneBuilder(op->getLoc(), op), op(op), registers(registers),
        name(op->getName().stripDialect()) {}

  Value run();

private:
  int64_t number(StringRef attribute, int64_t otherwise = 0) const;
  bool isSigned(unsigned operand) const {
    return !getElementTypeOrSelf(op->getOperand(operand)).isUnsignedInteger();
  }
  /// The operand in the result's kind of lane.
  Value widened(unsigned operand) {
    return resize(in[operand], element, isSigned(operand));
  }

  Value load();
  Value unary();
  Value binary();
  Value ternary();
  Value accumulate(Value sum, Value a, Value b);
  Value convolve(Value sum);
  Value multiplyMatrices();
  Value compare();
  Value shuffle();
  Value slide(Value from, Value first, int64_t count);
  Value narrow();

  Operation *op;
  Value registers;
  StringRef name;
  /// The operands, flat.
  SmallVector<Value> in;
  /// Those of the result.
  Type element;
  int64_t lanes = 0;
};

int64_t OpLowering::number(StringRef attribute, int64_t otherwise) const {
  auto value = op->getAttrOfType<IntegerAttr>(attribute);
  return value
             ? static_cast<int64_t>(value.getValue().getLimitedValue(mostBits))
             : otherwise;
}

Value OpLowering::load() {
  Type type = op->getResultTypes().front();
  if (op->getNumOperands() < 2 || number("index") != 0 ||
      number("offset") != 0 || !isa<MemRefType>(op->getOperand(0).getType()) ||
      !isa<VectorType>(type))
    return nullptr;
  return vector::LoadOp::create(*this, cast<VectorType>(type),
                                op->getOperand(0),
                                op->getOperands().drop_front());
}

Value OpLowering::narrow() {
  Type source = getElementTypeOrSelf(in[0]);
  if (isFloat(source) != isFloat(element) || isFloat(in[1].getType()))
    return nullptr;
  if (isFloat(source))
    return widened(0);
  if (widthOf(source) > 64 || widthOf(element) > widthOf(source))
    return nullptr;
  return shiftRoundSaturate(in[0], in[1], element, number("sign", 1) != 0,
                            registers);
}

/// With no sum, the product alone.
Value OpLowering::accumulate(Value sum, Value a, Value b) {
  using namespace arith;
  Value product = compute<MulIOp, MulFOp>(a, b);
  if (!sum)
    return product;
  return number("fmsub") ? compute<SubIOp, SubFOp>(sum, product)
                         : compute<AddIOp, AddFOp>(sum, product);
}

Value OpLowering::convolve(Value sum) {
  int64_t taps = number("N");
  if (number("M") != lanes || taps > lanesOf(in[1].getType()) ||
      lanes + taps - 1 > lanesOf(in[0].getType()))
    return nullptr;
  Value data = widened(0);
  Value weights = widened(1);
  for (int64_t tap = 0; tap < taps; ++tap)
    sum =
        accumulate(sum, gather(data, lanes, [&](int64_t i) { return i + tap; }),
                   gather(weights, lanes, [&](int64_t) { return tap; }));
  return sum;
}

Value OpLowering::multiplyMatrices() {
  auto left = dyn_cast<VectorType>(op->getOperand(0).getType());
  if (!left || left.getRank() != 2)
    return nullptr;
  int64_t inner = left.getDimSize(1);
  int64_t columns = lanesOf(in[1].getType()) / inner;
  if (left.getDimSize(0) * columns != lanes)
    return nullptr;
  // mlir-aie looks through an extension for the sign, and on AIE2 otherwise
  // takes the first matrix for unsigned.
  auto factor = [&](unsigned operand) {
    Value source = op->getOperand(operand);
    while (auto reshape = source.getDefiningOp<vector::ShapeCastOp>())
      source = reshape.getSource();
    bool bare = name == "matmul" && operand == 0;
    return resize(in[operand], element,
                  source.getDefiningOp<arith::ExtSIOp>() ||
                      (!source.getDefiningOp<arith::ExtUIOp>() && !bare &&
                       isSigned(operand)));
  };
  Value a = factor(0);
  Value b = factor(1);
  Value sum = in[2];
  for (int64_t k = 0; k < inner; ++k)
    sum = accumulate(
        sum,
        gather(a, lanes, [&](int64_t i) { return i / columns * inner + k; }),
        gather(b, lanes, [&](int64_t i) { return k * columns + i % columns; }));
  return sum;
}

/// The result has a bit for each lane.
Value OpLowering::compare() {
  using namespace arith;
  auto word = op->getAttrOfType<StringAttr>("pred");
  std::optional<CmpIPredicate> predicate =
      symbolizeCmpIPredicate(word ? word.getValue() : "");
  if (!predicate)
    return nullptr;
  Value truths = isFloat(in[0].getType())
                     ? Value(CmpFOp::create(
                           *this,
                           predicate == CmpIPredicate::ne
                               ? CmpFPredicate::UNE
                               : *symbolizeCmpFPredicate(
                                     "o" + word.getValue().take_back(2).str()),
                           in[0], in[1]))
                     : CmpIOp::create(*this, *predicate, in[0], in[1]);
  return resize(recut(truths, getIntegerType(lanesOf(truths.getType()))),
                element, false);
}

/// The mode t16_4x8_hi transposes matrices of 4 by 8 lanes of 16 bits, and
/// keeps the second half of the result.
Value OpLowering::shuffle() {
  auto word = op->getAttrOfType<StringAttr>("mode");
  StringRef text = word ? word.getValue() : "";
  uint16_t width = 0;
  uint16_t rows = 0;
  uint16_t columns = 0;
  int64_t bits = bitsOf(in[0].getType());
  if (!text.consume_front("t") || text.consumeInteger(10, width) ||
      !text.consume_front("_") || text.consumeInteger(10, rows) ||
      !text.consume_front("x") || text.consumeInteger(10, columns) ||
      in.front().getType() != in.back().getType() ||
      !llvm::is_contained({"", "_lo", "_hi", "_flip"}, text))
    return nullptr;
  int64_t count = int64_t{rows} * columns;
  if (count * width == 0 || 2 * bits % (count * width) != 0 ||
      bits % width != 0)
    return nullptr;
  int64_t half = bits / width;
  return gather(recut(join(in.front(), in.back()), getIntegerType(width)), half,
                [&](int64_t i) {
                  int64_t lane = text == "_hi" ? i + half : i;
                  int64_t within = lane % count;
                  return text == "_flip"
                             ? i ^ 1
                             : lane - within + within % rows * columns +
                                   within / rows;
                });
}

/// So many lanes, from one whose number is computed, counted round and round.
Value OpLowering::slide(Value from, Value first, int64_t count) {
  int64_t all = lanesOf(from.getType());
  if (isFloat(first.getType()))
    return nullptr;
  Value start = resize(first, getI32Type());
  for (int64_t step = 1; step < all; step *= 2) {
    Value bit = apply<arith::AndIOp>(start, like(start, step));
    Value set = arith::CmpIOp::create(*this, arith::CmpIPredicate::ne, bit,
                                      like(start, 0));
    from = arith::SelectOp::create(
        *this, vector::ExtractOp::create(*this, set, 0),
        gather(from, all, [&](int64_t i) { return (i + step) % all; }), from);
  }
  return gather(from, count, [](int64_t i) { return i; });
}

Value OpLowering::unary() {
  using namespace arith;
  Value a = in[0];
  int64_t count = lanesOf(a.getType());
  if (name == "cast")
    return a;
  if (name == "broadcast" || name == "broadcast_scalar")
    return number("idx") < count
               ? gather(
                     a, lanes, [&](int64_t) { return number("idx"); })
               : nullptr;
  if (name == "ext")
    return (number("index") + 1) * lanes <= count
               ? gather(a, lanes,
                        [&](int64_t i) { return number("index") * lanes + i; })
               : nullptr;
  if (name == "pack" || name == "unpack" || (name == "ups" && isFloat(element)))
    return widened(0);
  if (name == "ups")
    return apply<ShLIOp>(widened(0),
                         like(widened(0), number("shift") % widthOf(element)));
  if (name == "bneg") {
    Value bits = recut(a, getIntegerType(widthOf(a.getType())));
    return apply<XOrIOp>(bits, like(bits, -1));
  }
  if (name == "neg")
    return isFloat(a.getType()) ? NegFOp::create(*this, a)
                                : apply<SubIOp>(like(a, 0), a);
  if (!isFloat(a.getType()))
    return nullptr;
  a = resize(a, getF32Type());
  if (name == "exp")
    return resize(math::ExpOp::create(*this, a), element);
  if (name == "tanh")
    return resize(math::TanhOp::create(*this, a), element);
  if (name != "inv")
    return nullptr;
  Value ones = ConstantOp::create(
      *this, DenseElementsAttr::get(flatType(a.getType()), 1.0F));
  return resize(apply<DivFOp>(ones, a), element);
}

Value OpLowering::binary() {
  using namespace arith;
  if (name == "srs")
    return narrow();
  if (name == "ext_elem")
    return slide(in[0], in[1], 1);
  if (name == "mul_conv")
    return convolve(nullptr);
  if (in[0].getType() != in[1].getType())
    return nullptr;
  if (name == "mul_elem")
    return accumulate(nullptr, widened(0), widened(1));
  if (name == "cmp")
    return compare();
  if (name == "add_elem")
    return compute<AddIOp, AddFOp>(in[0], in[1]);
  if (name == "sub_elem")
    return compute<SubIOp, SubFOp>(in[0], in[1]);
  if (name == "min")
    return isSigned(0) ? apply<MinSIOp, MinimumFOp>(in[0], in[1])
                       : apply<MinUIOp>(in[0], in[1]);
  if (name == "max")
    return isSigned(0) ? apply<MaxSIOp, MaximumFOp>(in[0], in[1])
                       : apply<MaxUIOp>(in[0], in[1]);
  Type bits = getIntegerType(widthOf(in[0].getType()));
  Value a = recut(in[0], bits);
  Value b = recut(in[1], bits);
  if (name == "band")
    return apply<AndIOp>(a, b);
  if (name == "bor")
    return apply<OrIOp>(a, b);
  return name == "bxor" ? apply<XOrIOp>(a, b) : nullptr;
}

Value OpLowering::ternary() {
  if (name == "matmul" || name == "matmul_aie2p")
    return multiplyMatrices();
  if (name == "fma_conv")
    return convolve(in[2]);
  if (in[0].getType() != in[1].getType())
    return nullptr;
  if (name == "mac_elem")
    return accumulate(in[2], widened(0), widened(1));
  int64_t bits = bitsOf(in[0].getType());
  if (name == "shift" && bits % 8 == 0)
    return slide(recut(join(in[0], in[1]), getI8Type()), in[2], bits / 8);
  if (name != "sel" || bitsOf(in[2].getType()) < lanes)
    return nullptr;
  Value chosen =
      gather(recut(in[2], getI1Type()), lanes, [](int64_t i) { return i; });
  return arith::SelectOp::create(*this, chosen, in[1], in[0]);
}

Value OpLowering::run() {
  if (op->getNumResults() != 1 || op->getNumOperands() == 0)
    return nullptr;
  Type type = op->getResultTypes().front();
  if (name == "upd")
    return load();
  if (!hasLanes(type) || !llvm::all_of(op->getOperandTypes(), hasLanes))
    return nullptr;
  element = flatType(type).getElementType();
  lanes = lanesOf(type);
  for (Value operand : op->getOperands())
    in.push_back(flatten(operand));

  Value result;
  if (name == "concat" && llvm::all_equal(op->getOperandTypes()))
    for (Value part : in)
      result = result ? join(result, part) : part;
  else if (name == "shuffle")
    result = shuffle();
  else if (in.size() <= 3)
    result = (this->*std::array{&OpLowering::unary, &OpLowering::binary,
                                &OpLowering::ternary}[in.size() - 1])();
  return result && bitsOf(result.getType()) == bitsOf(type)
             ? restore(result, type)
             : nullptr;
}

} // namespace

void lowerAieVec(func::FuncOp core, function_ref<Value()> registers) {
  SmallVector<Operation *> ops;
  for (Operation &op : core.getOps())
    if (op.getName().getDialectNamespace() == "aievec")
      ops.push_back(&op);
  if (ops.empty())
    return;
  core.getContext()->loadDialect<math::MathDialect>();
  Value pointer = registers();
  for (Operation *op : ops)
    if (Value result = OpLowering(op, pointer).run()) {
      op->getResult(0).replaceAllUsesWith(result);
      op->erase();
    }
}

} // namespace tileproof
