#include "Elaborate/Cores/Narrowings.h"

#include "Dialect/Reader/Reader.h"
#include "Support/Wording.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Zero for a scalar.
int64_t laneCount(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && vector.getRank() > 0 && !vector.isScalable()
             ? vector.getNumElements()
             : 0;
}

/// Zero unless its elements are integers that an accumulator can hold.
unsigned integerBits(Type type) {
  auto integer = dyn_cast<IntegerType>(
      laneCount(type) > 0 ? getElementTypeOrSelf(type) : type);
  return integer && llvm::is_contained({8U, 16U, 32U, 64U}, integer.getWidth())
             ? integer.getWidth()
             : 0;
}

bool fillsAccumulators(Type type) {
  return laneCount(type) > 0 && laneCount(type) % 16 == 0;
}

bool isSameInEachLane(Value value) {
  auto broadcast = value.getDefiningOp<vector::BroadcastOp>();
  APInt constant;
  return laneCount(value.getType()) == 0 ||
         matchPattern(value, m_ConstantInt(&constant)) ||
         (broadcast && laneCount(broadcast.getSourceType()) <= 1);
}

/// A minimum and a maximum with constants, in either order.
struct Clamp {
  Value source;
  std::optional<int64_t> least = {};
  std::optional<int64_t> most = {};
};

Clamp clampBefore(Value value) {
  Clamp clamp = {value};
  for (int i = 0; i < 2; ++i) {
    Operation *op = clamp.source.getDefiningOp();
    if (!isa_and_nonnull<arith::MinSIOp, arith::MaxSIOp>(op))
      break;
    APInt bound;
    bool isFirst = matchPattern(op->getOperand(0), m_ConstantInt(&bound));
    if (!isFirst && !matchPattern(op->getOperand(1), m_ConstantInt(&bound)))
      break;
    (isa<arith::MinSIOp>(op) ? clamp.most : clamp.least) = bound.trySExtValue();
    clamp.source = op->getOperand(isFirst ? 1 : 0);
  }
  return clamp.least && clamp.most ? clamp : Clamp{value};
}

class Finder {
public:
  Finder(Region &core, const Architecture &architecture, FindingList &report)
      : core(core), saturationWorks(&architecture == &aie2), report(report) {}

  CoreArithmetic run();

private:
  void findConstants();
  bool isCompiled(Operation *op) const {
    return !op->use_empty() && !constants.contains(op);
  }
  std::optional<Narrowing> ofTruncation(arith::TruncIOp op);
  std::optional<Narrowing> ofShift(arith::ShRSIOp op) const;
  std::optional<Narrowing> narrowingOf(Operation *op) const;
  void noteModes(Operation *op);
  void explain(Operation *op, const Narrowing &narrowing);
  void say(Operation *op, const std::string &what,
           Severity severity = Severity::Remark);

  Region &core;
  /// On AIE2P, mlir-aie writes the saturation mode to another register.
  bool saturationWorks;
  FindingList &report;
  CoreArithmetic result;
  /// The ops that the compiler folds before it lowers the others.
  DenseSet<Operation *> constants;
  /// The shifts that are part of a truncation's SRS.
  DenseSet<Operation *> absorbed;
  bool hasIntegerSrs = false;
  bool hasBFloatMatmul = false;
  SmallVector<Operation *> floatSrs;
};

void Finder::findConstants() {
  auto isConstant = [&](Value value) {
    return matchPattern(value, m_Constant()) ||
           constants.contains(value.getDefiningOp());
  };
  for (Operation &op : core.getOps())
    if (isa_and_nonnull<arith::ArithDialect>(op.getDialect()) &&
        llvm::all_of(op.getOperands(), isConstant))
      constants.insert(&op);
}

std::optional<Narrowing> Finder::ofTruncation(arith::TruncIOp op) {
  unsigned from = integerBits(op.getIn().getType());
  unsigned to = integerBits(op.getType());
  bool isScalar = laneCount(op.getType()) == 0;
  if (from == 0 || to == 0 || (isScalar && from != 32))
    return std::nullopt;
  Clamp clamp = clampBefore(op.getIn());
  auto shift = clamp.source.getDefiningOp<arith::ShRSIOp>();
  bool isUnsigned = clamp.least == 0 &&
                    clamp.most == static_cast<int64_t>(llvm::maxUIntN(to));
  bool spansResult =
      !clamp.least || isUnsigned ||
      (clamp.least == llvm::minIntN(to) && clamp.most == llvm::maxIntN(to));
  if (shift)
    absorbed.insert(shift);
  if (spansResult && shift && isSameInEachLane(shift.getRhs()))
    return Narrowing{.source = shift.getLhs(),
                     .shift = shift.getRhs(),
                     .isSigned = !isUnsigned};
  if (spansResult && isScalar && clamp.least)
    return Narrowing{.source = clamp.source, .isSigned = !isUnsigned};
  if (fillsAccumulators(op.getType()))
    return Narrowing{op.getIn()};
  return std::nullopt;
}

std::optional<Narrowing> Finder::ofShift(arith::ShRSIOp op) const {
  int64_t lanes = laneCount(op.getType());
  unsigned bits = integerBits(op.getType());
  if (absorbed.contains(op) ||
      (lanes == 0 ? bits != 32 : lanes * bits != 512) ||
      !isSameInEachLane(op.getRhs()) || matchPattern(op.getRhs(), m_Zero()))
    return std::nullopt;
  return Narrowing{.source = op.getLhs(), .shift = op.getRhs()};
}

/// A product of factors that were widened needs no narrowing.
bool narrowsProduct(arith::MulIOp op) {
  int64_t lanes = laneCount(op.getType());
  unsigned bits = integerBits(op.getType());
  auto isWidened = [](Value factor) {
    return isa_and_nonnull<arith::ExtSIOp, arith::ExtUIOp>(
        factor.getDefiningOp());
  };
  return (lanes == 32 && (bits == 8 || bits == 16)) ||
         (lanes == 16 && bits == 32 &&
          !llvm::all_of(op->getOperands(), isWidened));
}

bool feedsOneSum(arith::MulIOp op) {
  return op->hasOneUse() && isa<arith::AddIOp>(*op->user_begin());
}

std::optional<Narrowing> Finder::narrowingOf(Operation *op) const {
  if (auto shift = dyn_cast<arith::ShRSIOp>(op))
    return ofShift(shift);
  if (auto product = dyn_cast<arith::MulIOp>(op);
      product && narrowsProduct(product) && !feedsOneSum(product))
    return Narrowing{product.getLhs(), product.getRhs()};
  if (isa<arith::AddIOp>(op) && integerBits(op->getResult(0).getType()) > 8)
    for (unsigned i = 0; i < 2; ++i)
      if (auto product = op->getOperand(i).getDefiningOp<arith::MulIOp>();
          product && narrowsProduct(product) && feedsOneSum(product))
        return Narrowing{product.getLhs(), product.getRhs(),
                         op->getOperand(1 - i)};
  return std::nullopt;
}

void Finder::noteModes(Operation *op) {
  if (op->getNumOperands() == 0 || op->getNumResults() != 1)
    return;
  StringRef name = op->getName().getStringRef();
  Value source = op->getOperand(0);
  Type type = op->getResult(0).getType();
  if (auto widening = source.getDefiningOp<arith::ExtFOp>();
      widening && isa<vector::ContractionOp>(op))
    source = widening.getIn();
  int64_t lanes = lanesOfBFloat(source.getType());
  auto reduction = dyn_cast<vector::ReductionOp>(op);
  bool computes =
      isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, vector::FMAOp>(op) ||
      (reduction && reduction.getKind() == vector::CombiningKind::ADD);

  if (name.starts_with("aievec.matmul") || isa<vector::ContractionOp>(op))
    hasBFloatMatmul |= lanes > 0;
  else if (name == "aievec.srs" && getElementTypeOrSelf(type).isInteger())
    hasIntegerSrs = true;
  else if (isa<arith::ExtSIOp>(op))
    hasIntegerSrs |= fillsAccumulators(type) && integerBits(type) == 16;
  else if (name == "aievec.srs" || (computes && (lanes == 16 || lanes == 32)) ||
           (isa<arith::TruncFOp>(op) && fillsAccumulators(type)))
    floatSrs.push_back(op);
}

void Finder::say(Operation *op, const std::string &what, Severity severity) {
  Finding finding(Rule::ArithmeticDiffers, idOf(op),
                  cat("as mlir-aie compiles it, this '",
                      op->getName().getStringRef(), "' ", what));
  finding.severity = severity;
  finding.repeatKey = finding.message;
  report.add(std::move(finding));
}

void Finder::explain(Operation *op, const Narrowing &narrowing) {
  Operation *shift = op;
  bool dropsClamp = false;
  if (isa<arith::TruncIOp>(op) && narrowing.source != op->getOperand(0)) {
    Clamp clamp = clampBefore(op->getOperand(0));
    shift = clamp.source.getDefiningOp();
    dropsClamp = clamp.least.has_value();
  }
  if (narrowing.shift)
    say(shift, "rounds to nearest and not down: 7 >> 2 is 2");
  if (dropsClamp && !saturationWorks)
    say(op,
        "loses the clamp before it: a value that does not fit wraps on AIE2P, "
        "unless a kernel has turned saturation on",
        Severity::Warning);
  else if (!dropsClamp && saturationWorks && !isa<arith::ShRSIOp>(op))
    say(op, "saturates: a result that does not fit does not wrap");
}

CoreArithmetic Finder::run() {
  findConstants();
  // These go first, as they absorb shifts.
  for (auto truncation : core.getOps<arith::TruncIOp>())
    if (auto found =
            isCompiled(truncation) ? ofTruncation(truncation) : std::nullopt)
      result.narrowings[truncation] = *found;
  for (Operation &op : core.getOps()) {
    if (!isCompiled(&op))
      continue;
    noteModes(&op);
    if (std::optional<Narrowing> found = narrowingOf(&op))
      result.narrowings[&op] = *found;
  }
  hasIntegerSrs |= !result.narrowings.empty();
  if (!hasBFloatMatmul && !hasIntegerSrs && floatSrs.empty())
    return std::move(result);

  result.modes.saturates = saturationWorks;
  if (hasBFloatMatmul)
    result.modes.rounding = CoreModes::TiesToEven;
  else if (hasIntegerSrs)
    result.modes.rounding = CoreModes::TiesUp;
  for (auto &[op, narrowing] : result.narrowings)
    explain(op, narrowing);
  for (Operation *op : floatSrs)
    if (!hasBFloatMatmul && op->getName().getDialectNamespace() != "aievec")
      say(op, hasIntegerSrs
                  ? "rounds ties upward and not to even"
                  : "rounds down and not to nearest; some later versions "
                    "round to nearest");
  return std::move(result);
}

} // namespace

int64_t lanesOfBFloat(Type type) {
  return getElementTypeOrSelf(type).isBF16() ? laneCount(type) : 0;
}

CoreArithmetic findNarrowings(Region &core, const Architecture &architecture,
                              FindingList &report) {
  if (&architecture == &aie1)
    return {};
  return Finder(core, architecture, report).run();
}

} // namespace tileproof
