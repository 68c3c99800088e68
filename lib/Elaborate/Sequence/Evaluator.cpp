#include "Elaborate/Sequence/Evaluator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Bounds the time and the memory that unrolling a sequence may take.
constexpr uint64_t mostOps = uint64_t{1} << 21;

/// One of the values that a loop carries into a round, plus a constant.
struct Counter {
  unsigned index;
  uint64_t plus = 0;
};

std::optional<Counter> counterOf(Value value, scf::WhileOp loop) {
  uint64_t plus = 0;
  while (value.getParentBlock()->getParentOp() == loop) {
    Operation *op = value.getDefiningOp();
    APInt step;
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      if (argument.getOwner() == loop.getBeforeBody())
        return Counter{argument.getArgNumber(), plus};
      value = loop.getConditionOp().getArgs()[argument.getArgNumber()];
    } else if (isa<arith::AddIOp, arith::SubIOp>(op) &&
               matchPattern(op->getOperand(1), m_ConstantInt(&step)) &&
               step.isSignedIntN(64)) {
      auto amount = static_cast<uint64_t>(step.getSExtValue());
      plus += isa<arith::AddIOp>(op) ? amount : -amount;
      value = op->getOperand(0);
    } else {
      break;
    }
  }
  return std::nullopt;
}

} // namespace

Evaluator::Known Evaluator::lookUp(Value value) {
  if (auto found = values.find(value); found != values.end())
    return found->second;
  if (Attribute constant; matchPattern(value, m_Constant(&constant)))
    return constant;
  return outer ? outer->lookUp(value) : value;
}

SmallVector<Evaluator::Known> Evaluator::lookUp(ValueRange range) {
  return llvm::map_to_vector(range, [&](Value each) { return lookUp(each); });
}

void Evaluator::bind(ValueRange range, ArrayRef<Known> known) {
  for (auto [value, each] : llvm::zip(range, known))
    values[value] = each;
}

std::optional<int64_t> Evaluator::numberOf(OpFoldResult value,
                                           Operation *user) {
  Known known = isa<Value>(value) ? lookUp(cast<Value>(value))
                                  : Known(cast<Attribute>(value));
  if (auto *attribute = std::get_if<Attribute>(&known))
    if (auto integer = dyn_cast<IntegerAttr>(*attribute))
      if (std::optional<int64_t> number = integer.getValue().trySExtValue())
        return number;
  if (work.design.unsupported.findings().empty())
    work.design.unsupported.add(
        Rule::UnknownControl, idOf(user),
        "this depends on a number that only the host knows; "
        "give scalar arguments with --scalar=N=VALUE");
  return std::nullopt;
}

Value Evaluator::resolve(Value value) {
  Known known = lookUp(value);
  const auto *itself = std::get_if<Value>(&known);
  return itself ? *itself : value;
}

std::optional<uint64_t> Evaluator::hostAddressOf(Value memref) {
  Known known = lookUp(memref);
  if (auto *host = std::get_if<HostView>(&known))
    return host->address;
  return work.addressOfExternal(resolve(memref));
}

bool Evaluator::view(Operation *op) {
  if (!isa<memref::SubViewOp, memref::ReinterpretCastOp, memref::CastOp,
           memref::CollapseShapeOp, memref::ExpandShapeOp, memref::ViewOp>(op))
    return false;
  std::optional<uint64_t> address = hostAddressOf(op->getOperand(0));
  if (!address)
    return false;
  int64_t elementBytes = aie::elementBytes(op->getOperand(0).getType());
  auto advance = [&](OpFoldResult count, int64_t stride) {
    *address += static_cast<uint64_t>(numberOf(count, op).value_or(0)) *
                stride * elementBytes;
  };
  if (auto subview = dyn_cast<memref::SubViewOp>(op)) {
    SmallVector<int64_t> strides;
    int64_t offset = 0;
    if (failed(subview.getSourceType().getStridesAndOffset(strides, offset)) ||
        llvm::is_contained(strides, ShapedType::kDynamic))
      return false;
    for (auto [count, stride] : llvm::zip(subview.getMixedOffsets(), strides))
      advance(count, stride);
  } else if (auto cast = dyn_cast<memref::ReinterpretCastOp>(op)) {
    // mlir-aie counts this offset from the view, not from the whole buffer.
    advance(cast.getMixedOffsets().front(), 1);
  } else if (auto bytes = dyn_cast<memref::ViewOp>(op)) {
    advance(bytes.getByteShift(), 1);
  }
  values[op->getResult(0)] = HostView{*address};
  return true;
}

bool Evaluator::compute(Operation *op) {
  if (op->hasTrait<OpTrait::ConstantLike>() || isa<memref::GetGlobalOp>(op) ||
      isa<aie::TileOp, aie::LockOp, aie::BufferOp, aie::ExternalBufferOp>(op) ||
      view(op))
    return true;
  if (op->getNumRegions() != 0 || !isMemoryEffectFree(op) ||
      op->getNumResults() == 0)
    return false;
  // A fold may rewrite the op in place instead, and then the next one counts.
  SmallVector<OpFoldResult> results;
  for (int attempt = 0; attempt < 4 && results.empty(); ++attempt) {
    SmallVector<Attribute> operands;
    for (const Known &known : lookUp(op->getOperands())) {
      const auto *attribute = std::get_if<Attribute>(&known);
      operands.push_back(attribute ? *attribute : nullptr);
    }
    if (failed(op->fold(operands, results)))
      break;
  }
  for (auto [index, value] : llvm::enumerate(op->getResults())) {
    Known known;
    if (index < results.size())
      known = isa<Value>(results[index]) ? lookUp(cast<Value>(results[index]))
                                         : cast<Attribute>(results[index]);
    values[value] = known;
  }
  return true;
}

void Evaluator::computeIn(Block &block) {
  for (Operation &op : block)
    compute(&op);
}

void Evaluator::giveUp(Operation *op, const std::string &excess) {
  opsRun = mostOps;
  work.design.unsupported.add(Rule::BudgetSpent, idOf(op),
                              cat("the sequence ", excess,
                                  ", which is as far as tileproof unrolls it"));
}

bool Evaluator::spend(Operation *op) {
  if (++opsRun == mostOps)
    giveUp(op, cat("runs more than ", mostOps, " ops"));
  return opsRun < mostOps && !work.failed();
}

uint64_t Evaluator::leastCostOf(scf::ForOp loop,
                                function_ref<uint64_t(Operation *)> costOf,
                                Operation *outermost) {
  outermost = outermost ? outermost : loop;
  std::array<int64_t, 3> numbers = {};
  for (auto [number, bound] : llvm::zip(numbers, loop.getOperands())) {
    // What is bound inside is left from an earlier run of the loop.
    if (outermost->isAncestor(bound.getParentBlock()->getParentOp()) &&
        !matchPattern(bound, m_Constant()))
      return 0;
    Known known = lookUp(bound);
    auto *attribute = std::get_if<Attribute>(&known);
    auto integer = attribute ? dyn_cast<IntegerAttr>(*attribute) : nullptr;
    if (!integer || !integer.getValue().isSignedIntN(64))
      return 0;
    number = integer.getValue().getSExtValue();
  }
  auto [first, end, step] = numbers;
  if (first >= end || step < 0)
    return 0;
  uint64_t trips =
      step == 0 ? UINT64_MAX
                : llvm::divideCeil(static_cast<uint64_t>(end) - first, step);
  uint64_t each = costOf(loop);
  for (Operation &op : loop.getBody()->without_terminator()) {
    auto inner = dyn_cast<scf::ForOp>(op);
    each = llvm::SaturatingAdd(
        each, costOf(&op), inner ? leastCostOf(inner, costOf, outermost) : 0);
  }
  return llvm::SaturatingMultiply(trips, each);
}

bool Evaluator::isSureToRepeat(scf::WhileOp loop, ArrayRef<Known> carried,
                               uint64_t rounds) {
  auto isFixed = [&](Value value) {
    return !loop->isAncestor(value.getParentBlock()->getParentOp()) ||
           matchPattern(value, m_Constant());
  };
  auto integerOf = [](const Known &known) {
    const auto *attribute = std::get_if<Attribute>(&known);
    return attribute ? dyn_cast<IntegerAttr>(*attribute) : nullptr;
  };
  Value condition = loop.getConditionOp().getCondition();
  auto test = condition.getDefiningOp<arith::CmpIOp>();
  if (isFixed(condition) || (test && llvm::all_of(test.getOperands(), isFixed)))
    return true;
  if (!test || !isFixed(test.getRhs()))
    return false;
  std::optional<Counter> tested = counterOf(test.getLhs(), loop);
  if (!tested || tested->index >= carried.size())
    return false;
  std::optional<Counter> next =
      counterOf(loop.getYieldOp().getOperand(tested->index), loop);
  IntegerAttr start = integerOf(carried[tested->index]);
  IntegerAttr bound = integerOf(lookUp(test.getRhs()));
  if (!next || next->index != tested->index || !start || !bound ||
      start.getValue().getBitWidth() > 64)
    return false;
  APInt end = bound.getValue();
  for (APInt at = start.getValue() + tested->plus; rounds > 0; --rounds) {
    if (!arith::applyCmpPredicate(test.getPredicate(), at, end))
      return false;
    at += next->plus;
  }
  return true;
}

void Evaluator::repeatWhile(scf::WhileOp loop) {
  uint64_t opsEach = loop.getBeforeBody()->getOperations().size() +
                     loop.getAfterBody()->getOperations().size() - 1;
  SmallVector<Known> carried = lookUp(loop.getInits());
  for (bool isFirst = true; spend(loop); isFirst = false) {
    carried = run(loop.getBefore(), carried);
    if (carried.empty() ||
        numberOf(loop.getConditionOp().getCondition(), loop).value_or(0) == 0)
      break;
    carried = run(loop.getAfter(), ArrayRef(carried).drop_front());
    if (isFirst && opsRun < mostOps - lastLook &&
        isSureToRepeat(loop, carried, (mostOps - opsRun) / opsEach + 1))
      opsRun = mostOps - lastLook;
  }
  bind(loop.getResults(), lookUp(loop.getConditionOp().getArgs()));
}

bool Evaluator::followControl(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    std::optional<int64_t> at = numberOf(loop.getLowerBound(), op);
    std::optional<int64_t> end = numberOf(loop.getUpperBound(), op);
    std::optional<int64_t> step = numberOf(loop.getStep(), op);
    if (opsRun < mostOps - lastLook &&
        leastCostOf(loop, [](Operation *) { return 1; }) > mostOps - opsRun)
      opsRun = mostOps - lastLook;
    SmallVector<Known> carried = lookUp(loop.getInitArgs());
    while (at && end && step && *at < *end && spend(op)) {
      carried.insert(carried.begin(),
                     IntegerAttr::get(loop.getInductionVar().getType(), *at));
      carried = run(loop.getRegion(), carried);
      if (llvm::AddOverflow(*at, *step, *at))
        break;
    }
    bind(op->getResults(), carried);
  } else if (auto open = dyn_cast<scf::WhileOp>(op)) {
    repeatWhile(open);
  } else if (auto branch = dyn_cast<scf::IfOp>(op)) {
    if (std::optional<int64_t> taken = numberOf(branch.getCondition(), op))
      bind(op->getResults(), run(op->getRegion(*taken != 0 ? 0 : 1), {}));
  } else if (auto choice = dyn_cast<scf::IndexSwitchOp>(op)) {
    if (std::optional<int64_t> key = numberOf(choice.getArg(), op)) {
      const auto *found = llvm::find(choice.getCases(), *key);
      bind(op->getResults(),
           run(found == choice.getCases().end()
                   ? choice.getDefaultRegion()
                   : choice.getCaseRegions()[found - choice.getCases().begin()],
               {}));
    }
  } else if (auto guard = dyn_cast<cf::AssertOp>(op)) {
    if (numberOf(guard.getArg(), op) == 0)
      work.error(Rule::DispatchRefused, idOf(op),
                 cat("the host refuses this dispatch: ", guard.getMsg()));
  } else {
    return false;
  }
  return true;
}

SmallVector<Evaluator::Known> Evaluator::run(Region &region,
                                             ArrayRef<Known> arguments) {
  if (region.empty())
    return {};
  bind(region.getArguments(), arguments);
  for (Operation &op : region.front()) {
    if (isa<scf::YieldOp, scf::ConditionOp, aie::EndOp>(op))
      return lookUp(op.getOperands());
    // Outside loops every fault is its own, so all are reported.
    if (!spend(&op) && opsRun >= mostOps)
      break;
    if (!translate(&op) && !followControl(&op) && !compute(&op))
      work.markUnsupported(&op);
  }
  return {};
}

} // namespace tileproof
