#include "Exec/Abstract/Script.h"

#include "Dialect/IR/FifoOps.h"
#include "Elaborate/Elaboration.h"
#include "Exec/Abstract/Footprints.h"
#include "Exec/Abstract/KnownMemory.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Zero for a type whose values are not followed.
uint8_t widthOf(Type type) {
  if (type.isIndex() || isa<BaseMemRefType>(type))
    return 64;
  auto integer = dyn_cast<IntegerType>(type);
  return integer && integer.getWidth() <= 64 ? integer.getWidth() : 0;
}

std::optional<Step::Code> arithmeticOf(Operation *op) {
  return llvm::StringSwitch<std::optional<Step::Code>>(
             op->getName().getStringRef())
      .Cases({"arith.addi", "index.add"}, Step::Add)
      .Cases({"arith.subi", "index.sub"}, Step::Subtract)
      .Cases({"arith.muli", "index.mul"}, Step::Multiply)
      .Cases({"arith.divsi", "index.divs"}, Step::DivideSigned)
      .Cases({"arith.divui", "index.divu"}, Step::DivideUnsigned)
      .Cases({"arith.ceildivsi", "index.ceildivs"}, Step::CeilDivideSigned)
      .Cases({"arith.ceildivui", "index.ceildivu"}, Step::CeilDivideUnsigned)
      .Cases({"arith.floordivsi", "index.floordivs"}, Step::FloorDivideSigned)
      .Cases({"arith.remsi", "index.rems"}, Step::RemainderSigned)
      .Cases({"arith.remui", "index.remu"}, Step::RemainderUnsigned)
      .Cases({"arith.andi", "index.and"}, Step::And)
      .Cases({"arith.ori", "index.or"}, Step::Or)
      .Cases({"arith.xori", "index.xor"}, Step::Xor)
      .Cases({"arith.shli", "index.shl"}, Step::ShiftLeft)
      .Cases({"arith.shrsi", "index.shrs"}, Step::ShiftRightSigned)
      .Cases({"arith.shrui", "index.shru"}, Step::ShiftRightUnsigned)
      .Cases({"arith.minsi", "index.mins"}, Step::MinSigned)
      .Cases({"arith.minui", "index.minu"}, Step::MinUnsigned)
      .Cases({"arith.maxsi", "index.maxs"}, Step::MaxSigned)
      .Cases({"arith.maxui", "index.maxu"}, Step::MaxUnsigned)
      .Cases({"arith.extsi", "arith.trunci", "arith.index_cast", "index.casts",
              "memref.cast", "memref.collapse_shape", "memref.expand_shape",
              "memref.assume_alignment"},
             Step::Copy)
      .Cases({"arith.extui", "arith.index_castui", "index.castu"},
             Step::ZeroExtend)
      .Case("arith.select", Step::Select)
      .Default(std::nullopt);
}

/// The comparison, and whether its operands change places.
std::pair<Step::Code, bool> comparisonOf(arith::CmpIPredicate predicate) {
  using enum arith::CmpIPredicate;
  bool swaps = llvm::is_contained({sgt, sge, ugt, uge}, predicate);
  if (predicate == eq || predicate == ne)
    return {predicate == eq ? Step::Equal : Step::NotEqual, false};
  if (llvm::is_contained({slt, sgt}, predicate))
    return {Step::LessSigned, swaps};
  if (llvm::is_contained({sle, sge}, predicate))
    return {Step::AtMostSigned, swaps};
  return {predicate == ult || predicate == ugt ? Step::LessUnsigned
                                               : Step::AtMostUnsigned,
          swaps};
}

/// The nearest op that may have made a value unknown.
Operation *originOf(Value value) {
  llvm::SetVector<Value> seen;
  seen.insert(value);
  for (size_t i = 0; i < seen.size(); ++i) {
    Operation *op = seen[i].getDefiningOp();
    if (op && !isMemoryEffectFree(op))
      return op;
    if (op)
      seen.insert_range(op->getOperands());
  }
  return nullptr;
}

class Compiler {
public:
  Compiler(const Design &design, Slice &slice, uint32_t core)
      : design(design), code(design.cores[core]),
        outline(design.configuration.cores[core]), slice(slice), core(core),
        footprints(findFootprints(design, slice, core, Detail::Summed)) {}

  Script run();

private:
  uint32_t addCell(Cell cell = {}) {
    script.cells.push_back(cell);
    return script.cells.size() - 1;
  }
  uint32_t constant(int64_t value) { return addCell({value, true}); }
  uint32_t cellOf(Value value);
  uint32_t cellOf(OpFoldResult value);
  uint32_t listOf(ArrayRef<uint32_t> stores);
  void emit(Step step) { script.steps.push_back(step); }
  uint32_t here() const { return script.steps.size(); }

  uint32_t addressOf(Value memref, ArrayRef<OpFoldResult> indices);
  void emitAccess(const Footprint &footprint);
  void emitOp(Operation *op);
  void emitNarrowing(Value result, const Narrowing &narrowing);
  void emitValue(Operation *op);
  void emitSite(Operation *op, uint32_t number);
  void emitBranch(Operation *op);
  void emitEdge(Operation *branch, unsigned successor);
  void jumpTo(Block *block);
  uint32_t doubtAbout(Operation *op, Value value, const std::string &what);
  void allowRejoin(Operation *branch, Script::Doubt &doubt);
  DenseSet<Block *> findLiveBlocks();

  const Design &design;
  const CoreCode &code;
  const CoreOutline &outline;
  Slice &slice;
  uint32_t core;
  Footprints footprints;
  Script script;
  DenseMap<Value, uint32_t> cells;
  DenseMap<Block *, uint32_t> starts;
  std::vector<std::pair<uint32_t, Block *>> jumps;
  std::vector<std::pair<uint32_t, Operation *>> doubtfulBranches;
};

uint32_t Compiler::cellOf(Value value) {
  if (auto found = cells.find(value); found != cells.end())
    return found->second;
  Cell cell;
  if (widthOf(value.getType()) == 0)
    return Script::unknown;
  if (std::optional<int64_t> number = getConstantIntValue(value))
    cell = {*number, true};
  else if (auto lock = design.locks.find(value); lock != design.locks.end())
    cell = {
        coreNumberOf(*design.configuration.device, outline.tile, lock->second)
            .value_or(0),
        true};
  else if (isa_and_nonnull<aie::BufferOp, memref::AllocaOp, memref::AllocOp,
                           memref::GetGlobalOp>(value.getDefiningOp()))
    cell = {KnownMemory::pointerTo(slice.storesOf(core, value).front()), true};
  return cells[value] = addCell(cell);
}

uint32_t Compiler::cellOf(OpFoldResult value) {
  return isa<Value>(value) ? cellOf(cast<Value>(value))
                           : constant(*getConstantIntValue(value));
}

uint32_t Compiler::listOf(ArrayRef<uint32_t> stores) {
  script.storeLists.emplace_back(stores.begin(), stores.end());
  return script.storeLists.size() - 1;
}

uint32_t Compiler::addressOf(Value memref, ArrayRef<OpFoldResult> indices) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  auto type = cast<MemRefType>(memref.getType());
  if (failed(type.getStridesAndOffset(strides, offset)) ||
      llvm::is_contained(strides, ShapedType::kDynamic))
    return Script::unknown;
  uint32_t address = cellOf(memref);
  for (auto [index, stride] : llvm::zip(indices, strides)) {
    uint32_t sum = addCell();
    emit({Step::Multiply, 64, sum, cellOf(index),
          constant(stride * aie::elementBytes(type))});
    emit({Step::Add, 64, sum, sum, address});
    address = sum;
  }
  return address;
}

void Compiler::emitNarrowing(Value result, const Narrowing &narrowing) {
  auto apply = [&](Step::Code operation, uint32_t a, uint32_t b,
                   uint32_t c = 0) {
    uint32_t cell = addCell();
    emit({operation, 64, cell, a, b, c});
    return cell;
  };
  // A kernel may have changed the modes, so then a result is known only where
  // they make no difference.
  auto unlessChanged = [&](uint32_t value, uint32_t a, uint32_t b) {
    return outline.callsKernels ? apply(Step::Select, apply(Step::Equal, a, b),
                                        value, Script::unknown)
                                : value;
  };
  const CoreModes &modes = code.arithmetic.modes;
  uint32_t one = constant(1);
  uint32_t value = cellOf(narrowing.source);
  if (narrowing.shift) {
    uint32_t shift = cellOf(narrowing.shift);
    uint32_t down = apply(Step::ShiftRightSigned, value, shift);
    uint32_t whole = apply(Step::ShiftLeft, one, shift);
    if (modes.rounding == CoreModes::TiesToEven)
      whole = apply(Step::Add, apply(Step::Subtract, whole, one),
                    apply(Step::And, down, one));
    uint32_t biased =
        apply(Step::Add, value, apply(Step::ShiftRightUnsigned, whole, one));
    uint32_t rounded = apply(Step::ShiftRightSigned, biased, shift);
    value = unlessChanged(rounded, apply(Step::ShiftLeft, down, shift), value);
  }
  uint8_t width = widthOf(result.getType());
  if (width < widthOf(narrowing.source.getType())) {
    int64_t least = narrowing.isSigned ? llvm::minIntN(width) : 0;
    int64_t most = least + static_cast<int64_t>(llvm::maxUIntN(width));
    uint32_t raised = apply(Step::MaxSigned, value, constant(least));
    uint32_t held = apply(Step::MinSigned, raised, constant(most));
    value = unlessChanged(modes.saturates ? held : value, held, value);
  }
  emit({Step::Copy, width, cellOf(result), value});
}

void Compiler::emitValue(Operation *op) {
  Value result = op->getResult(0);
  uint8_t width = widthOf(result.getType());
  if (width == 0 || op->getNumOperands() == 0 ||
      widthOf(op->getOperand(0).getType()) == 0)
    return;
  auto operand = [&](unsigned index) {
    return index < op->getNumOperands() ? cellOf(op->getOperand(index)) : 0;
  };
  if (const auto *narrowing = code.arithmetic.narrowings.find(op);
      narrowing != code.arithmetic.narrowings.end()) {
    emitNarrowing(result, narrowing->second);
  } else if (auto test = dyn_cast<arith::CmpIOp>(op)) {
    auto [comparison, swaps] = comparisonOf(test.getPredicate());
    emit({comparison, 1, cellOf(result), operand(swaps), operand(!swaps)});
  } else if (auto load = dyn_cast<memref::LoadOp>(op)) {
    emit({Step::Load, width, cellOf(result),
          addressOf(load.getMemref(), getAsOpFoldResult(load.getIndices())),
          aie::elementBytes(load.getMemRefType())});
  } else if (auto view = dyn_cast<memref::SubViewOp>(op)) {
    emit({Step::Copy, width, cellOf(result),
          addressOf(view.getSource(), view.getMixedOffsets())});
  } else if (std::optional<Step::Code> arithmetic = arithmeticOf(op)) {
    emit({*arithmetic, width, cellOf(result), operand(0),
          arithmetic == Step::ZeroExtend ? widthOf(op->getOperand(0).getType())
                                         : operand(1),
          operand(2)});
  }
}

uint32_t Compiler::doubtAbout(Operation *op, Value value,
                              const std::string &what) {
  Finding finding(Rule::UnknownControl, idOf(op),
                  cat(what,
                      " depends on data; 'tileproof run' with real inputs "
                      "can follow it"));
  if (Operation *origin = originOf(value))
    finding.note(idOf(origin), "the value comes from here");
  script.doubts.push_back({.finding = std::move(finding)});
  return script.doubts.size() - 1;
}

void Compiler::emitSite(Operation *op, uint32_t number) {
  const Site &site = outline.sites[number];
  Step step = {.code = site.kind == Site::Yield ? Step::Yield : Step::Request,
               .c = number};
  if (auto use = dyn_cast<aie::UseLockOp>(op)) {
    step.a = cellOf(use.getLock());
    step.b = cellOf(use.getValue());
    if (!script.cells[step.a].known || !script.cells[step.b].known)
      step.result = doubtAbout(op, use.getValue(),
                               cat("this lock request of core ", outline.tile));
  } else {
    step.a = step.b = constant(0);
  }
  emit(step);
  if (site.kind == Site::AcquireObjects)
    for (OpResult object : op->getResults())
      if (slice.contains(object))
        emit({Step::Object, 64, cellOf(Value(object)), constant(site.fifoEnd),
              object.getResultNumber()});
}

void Compiler::jumpTo(Block *block) {
  jumps.emplace_back(here(), block);
  emit({Step::Jump});
}

void Compiler::emitEdge(Operation *branch, unsigned successor) {
  Block *to = branch->getSuccessor(successor);
  SuccessorOperands passed =
      cast<BranchOpInterface>(branch).getSuccessorOperands(successor);
  SmallVector<std::pair<uint32_t, uint32_t>> moves;
  for (BlockArgument argument : to->getArguments())
    if (slice.contains(argument) && widthOf(argument.getType()) != 0)
      moves.emplace_back(cellOf(Value(argument)),
                         cellOf(passed[argument.getArgNumber()]));
  // One argument may be passed on as another.
  if (moves.size() > 1)
    for (auto &[target, source] : moves) {
      uint32_t copy = addCell();
      emit({Step::Copy, 64, copy, std::exchange(source, copy)});
    }
  for (auto [target, source] : moves)
    emit({Step::Copy, 64, target, source});
  jumpTo(to);
}

void Compiler::emitBranch(Operation *op) {
  if (op->getNumSuccessors() == 1)
    return emitEdge(op, 0);
  if (!slice.contains(op))
    return jumpTo(slice.joinOf(op->getBlock()));
  Value chooser = op->getOperand(0);
  uint32_t doubt =
      doubtAbout(op, chooser,
                 cat("how core ", outline.tile, " synchronises from here on"));
  doubtfulBranches.emplace_back(doubt, op);

  // Each test with the successor that it leads to; the other one is the
  // default.
  SmallVector<std::pair<uint32_t, unsigned>> tests;
  auto choice = dyn_cast<cf::SwitchOp>(op);
  if (choice) {
    for (auto [index, key] : llvm::enumerate(choice.getCaseValuesAttr())) {
      uint32_t matches = addCell();
      emit({Step::Equal, 1, matches, cellOf(chooser),
            constant(key.trySExtValue().value_or(0))});
      tests.emplace_back(here(), index + 1);
      emit({.code = Step::Branch, .a = matches, .c = doubt});
    }
  } else {
    tests.emplace_back(here(), 0);
    emit({.code = Step::Branch, .a = cellOf(chooser), .c = doubt});
  }
  emitEdge(op, choice ? 0 : 1);
  for (auto [test, successor] : tests) {
    script.steps[test].b = here();
    emitEdge(op, successor);
  }
}

void Compiler::emitAccess(const Footprint &footprint) {
  uint32_t offset = constant(footprint.offset.constant);
  for (auto [value, factor] : footprint.offset.factors) {
    uint32_t sum = addCell();
    emit({Step::Multiply, 64, sum, cellOf(value), constant(factor)});
    emit({Step::Add, 64, sum, sum, offset});
    offset = sum;
  }
  emit({Step::Access, 64, listOf(slice.storesOf(core, footprint.root)),
        cellOf(footprint.root), offset, footprint.number});
}

void Compiler::emitOp(Operation *op) {
  for (const Footprint &footprint : footprints.before(op))
    emitAccess(footprint);
  if (auto site = code.siteOf.find(op); site != code.siteOf.end())
    emitSite(op, site->second);
  if (op->getNumSuccessors() > 0)
    return emitBranch(op);
  if (!slice.contains(op) || code.siteOf.contains(op))
    return;
  if (auto opaque = slice.opaqueCalls.find(op);
      opaque != slice.opaqueCalls.end()) {
    script.doubts.push_back(
        {.finding = Finding(Rule::KernelMaySynchronise, idOf(op),
                            cat("@", cast<func::CallOp>(op).getCallee(),
                                " may use ", opaque->second,
                                ", and 'check' reads no kernels; 'tileproof "
                                "run' can follow it"))});
    return emit({.code = Step::GiveUp,
                 .c = static_cast<uint32_t>(script.doubts.size() - 1)});
  }
  SmallVector<uint32_t> written = slice.watchedWrites(core, op);
  if (auto store = dyn_cast<memref::StoreOp>(op))
    emit({Step::Store, 64, listOf(written),
          addressOf(store.getMemref(), getAsOpFoldResult(store.getIndices())),
          aie::elementBytes(store.getMemRefType()), cellOf(store.getValue())});
  else if (!written.empty())
    emit({.code = Step::Forget, .a = listOf(written)});
  else if (op->getNumResults() == 1)
    emitValue(op);
}

void Compiler::allowRejoin(Operation *branch, Script::Doubt &doubt) {
  Block *join = slice.joinOf(branch->getBlock());
  if (!join)
    return;
  llvm::SetVector<Block *> between(branch->successor_begin(),
                                   branch->successor_end());
  SmallVector<Value> changed(join->getArguments());
  SmallVector<uint32_t> written;
  for (size_t i = 0; i < between.size(); ++i) {
    if (between[i] == join)
      continue;
    llvm::append_range(changed, between[i]->getArguments());
    for (Operation &op : *between[i]) {
      if (auto site = code.siteOf.find(&op);
          slice.opaqueCalls.contains(&op) ||
          (site != code.siteOf.end() &&
           outline.sites[site->second].kind != Site::Yield))
        return;
      llvm::append_range(changed, op.getResults());
      for (const Footprint &footprint : footprints.before(&op))
        doubt.accesses.push_back(
            {footprint.number, cellOf(footprint.root),
             listOf(slice.storesOf(core, footprint.root))});
      if (slice.contains(&op))
        llvm::append_range(written, slice.watchedWrites(core, &op));
    }
    between.insert_range(between[i]->getSuccessors());
  }
  for (Value value : changed)
    if (uint32_t cell = cells.lookup(value); cell && !script.cells[cell].known)
      doubt.cells.push_back(cell);
  doubt.stores = listOf(written);
  doubt.rejoin = starts.lookup(join);
}

/// The blocks from which the core can still do something that others see.
DenseSet<Block *> Compiler::findLiveBlocks() {
  llvm::SetVector<Block *> live;
  for (Operation &op : code.body->getOps())
    if (slice.contains(&op) && op.getNumSuccessors() == 0 &&
        (code.siteOf.contains(&op) || slice.opaqueCalls.contains(&op) ||
         !slice.watchedWrites(core, &op).empty()))
      live.insert(op.getBlock());
  for (size_t i = 0; i < live.size(); ++i)
    live.insert_range(live[i]->getPredecessors());
  return {live.begin(), live.end()};
}

Script Compiler::run() {
  DenseSet<Block *> live = findLiveBlocks();
  for (Block &block : *code.body) {
    starts[&block] = here();
    if (!live.contains(&block))
      emit({Step::Spin});
    else
      for (Operation &op : block)
        emitOp(&op);
  }
  for (auto [step, block] : jumps)
    script.steps[step].a = starts.lookup(block);
  for (auto [doubt, branch] : doubtfulBranches)
    allowRejoin(branch, script.doubts[doubt]);
  script.accesses = std::move(footprints.accesses);
  return std::move(script);
}

} // namespace

Script compileScript(const Design &design, Slice &slice, uint32_t core) {
  return Compiler(design, slice, core).run();
}

} // namespace tileproof
