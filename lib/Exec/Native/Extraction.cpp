#include "Exec/Native/Extraction.h"

#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/Queries.h"
#include "Dialect/Reader/Reader.h"
#include "Exec/Native/AieVec.h"
#include "Exec/Native/Approximations.h"
#include "Exec/Native/Runtime.h"
#include "Exec/Native/StandardOps.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace tileproof {
namespace {

class Extractor {
public:
  Extractor(const Design &design, uint32_t core, const Footprints &footprints,
            MLIRContext *context)
      : design(design), code(design.cores[core]), footprints(footprints),
        outline(design.configuration.cores[core]), builder(context),
        converter(context), at(code.body->getLoc()),
        pointer(LLVM::LLVMPointerType::get(context)) {
    // Cores only hand blocks of floats on, so any type of their size will do.
    plainTypes.addReplacement([](aiex::BlockFloatType type) {
      return IntegerType::get(type.getContext(), aie::bitWidth(type));
    });
    // Some compilers mark a tile's memory as a space; the host has only one.
    plainTypes.addReplacement([](MemRefType type) -> Type {
      return MemRefType::Builder(type).setMemorySpace({});
    });
  }

  ExtractedCore run();

private:
  Value number(int64_t value) {
    return arith::ConstantIntOp::create(builder, at, value, 32);
  }
  LLVM::LLVMFuncOp declare(StringRef name, Type gives, ArrayRef<Type> takes);
  Value callBack(StringRef name, ArrayRef<Value> operands = {});
  Value registers();
  Value asMemRef(Value address, Type type);
  Value standIn(Value original);
  void copySymbol(Operation *user, FlatSymbolRefAttr name);
  void reportAccess(const Footprint &footprint, const IRMapping &mapping);
  bool isQuietAfter(Operation *original) const;
  void lowerSite(Operation *original, Operation *op, uint32_t index);
  void lower(Operation *original, Operation *op);

  const Design &design;
  const CoreCode &code;
  const Footprints &footprints;
  const CoreOutline &outline;
  OpBuilder builder;
  LLVMTypeConverter converter;
  AttrTypeReplacer plainTypes;
  Location at;
  Type pointer;
  Value self;
  /// Null until it is needed.
  Value ownRegisters;
  /// The number of the block that is being lowered.
  uint32_t block = 0;
  ExtractedCore result;
};

LLVM::LLVMFuncOp Extractor::declare(StringRef name, Type gives,
                                    ArrayRef<Type> takes) {
  if (auto function = result.module->lookupSymbol<LLVM::LLVMFuncOp>(name))
    return function;
  OpBuilder top = OpBuilder::atBlockEnd(result.module->getBody());
  return LLVM::LLVMFuncOp::create(top, at, name,
                                  LLVM::LLVMFunctionType::get(gives, takes));
}

Value Extractor::callBack(StringRef name, ArrayRef<Value> operands) {
  Type word = builder.getI32Type();
  auto function = declare(name, pointer, {pointer, word, word, word});
  SmallVector<Value> all = {self};
  llvm::append_range(all, operands);
  while (all.size() < function.getNumArguments())
    all.push_back(number(0));
  return LLVM::CallOp::create(builder, at, function, all).getResult();
}

Value Extractor::registers() {
  if (!ownRegisters) {
    builder.getContext()->loadDialect<vector::VectorDialect>();
    builder.setInsertionPointToStart(self.getParentBlock());
    ownRegisters = callBack(runtime::registers);
  }
  return ownRegisters;
}

Value Extractor::asMemRef(Value address, Type type) {
  auto plain = cast<MemRefType>(plainTypes.replace(type));
  Value descriptor =
      MemRefDescriptor::fromStaticShape(builder, at, converter, plain, address);
  return UnrealizedConversionCastOp::create(builder, at, type, descriptor)
      .getResult(0);
}

Value Extractor::standIn(Value original) {
  if (auto buffer = design.buffers.find(original);
      buffer != design.buffers.end()) {
    Value slot = number(std::ssize(result.buffers));
    result.buffers.push_back(buffer->second);
    return asMemRef(callBack(runtime::buffer, slot), original.getType());
  }
  if (Operation *op = original.getDefiningOp();
      op->hasTrait<OpTrait::ConstantLike>())
    return builder.clone(*op)->getResult(0);
  if (!original.getType().isIndex())
    return UnrealizedConversionCastOp::create(builder, original.getLoc(),
                                              original.getType(), ValueRange())
        .getResult(0);
  std::optional<uint32_t> lock;
  if (auto found = design.locks.find(original); found != design.locks.end())
    lock =
        coreNumberOf(*design.configuration.device, outline.tile, found->second);
  return arith::ConstantIndexOp::create(builder, at, lock.value_or(0));
}

void Extractor::copySymbol(Operation *user, FlatSymbolRefAttr name) {
  if (result.module->lookupSymbol(name))
    return;
  for (Operation *scope = user->getParentOp(); scope;
       scope = scope->getParentOp())
    if (Operation *symbol = scope->hasTrait<OpTrait::SymbolTable>()
                                ? SymbolTable::lookupSymbolIn(scope, name)
                                : nullptr) {
      Operation *copy = symbol->clone();
      copy->setDiscardableAttrs(ArrayRef<NamedAttribute>());
      if (auto global = dyn_cast<memref::GlobalOp>(copy);
          global && global.isExternal())
        global.setInitialValueAttr(builder.getUnitAttr());
      result.module->push_back(copy);
      return;
    }
}

void Extractor::reportAccess(const Footprint &footprint,
                             const IRMapping &mapping) {
  Type wide = builder.getI64Type();
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIntOp::create(builder, at, value, 64);
  };
  auto widen = [&](Value value) -> Value {
    if (value.getType().isIndex())
      return arith::IndexCastOp::create(builder, at, wide, value);
    return value.getType() == wide
               ? value
               : arith::ExtSIOp::create(builder, at, wide, value);
  };
  Value offset = constant(footprint.offset.constant);
  for (auto [value, factor] : footprint.offset.factors)
    offset = arith::AddIOp::create(
        builder, at, offset,
        arith::MulIOp::create(builder, at, widen(mapping.lookup(value)),
                              constant(factor)));
  Value address = widen(memref::ExtractAlignedPointerAsIndexOp::create(
      builder, at, mapping.lookup(footprint.root)));
  LLVM::CallOp::create(builder, at,
                       declare(runtime::access,
                               LLVM::LLVMVoidType::get(builder.getContext()),
                               {pointer, builder.getI32Type(), wide, wide}),
                       {self, number(footprint.number), address, offset});
}

/// Whether the core only works out integers and addresses until its next site.
bool Extractor::isQuietAfter(Operation *original) const {
  constexpr size_t mostBlocks = 8;
  auto isPlain = [](Type type) {
    return type.isIntOrIndex() || isa<MemRefType>(type);
  };
  SmallPtrSet<Block *, mostBlocks> seen;
  SmallVector<Operation *> pending = {original->getNextNode()};
  while (!pending.empty())
    for (Operation *op = pending.pop_back_val(); op; op = op->getNextNode()) {
      if (!footprints.before(op).empty())
        return false;
      if (code.siteOf.contains(op) && op->getNumSuccessors() == 0)
        break;
      if (!isPure(op) || !llvm::all_of(op->getResultTypes(), isPlain) ||
          !llvm::all_of(op->getOperandTypes(), isPlain))
        return false;
      for (Block *next : op->getSuccessors())
        if (seen.insert(next).second)
          pending.push_back(&next->front());
      if (seen.size() > mostBlocks)
        return false;
    }
  return true;
}

void Extractor::lowerSite(Operation *original, Operation *op, uint32_t index) {
  const Site &site = outline.sites[index];
  SmallVector<Value, 3> operands = {number(index)};
  if (auto use = dyn_cast<aie::UseLockOp>(op)) {
    operands.push_back(
        site.lock ? number(0)
                  : arith::IndexCastOp::create(
                        builder, at, builder.getI32Type(), use.getLock()));
    operands.push_back(use.getValue());
  }
  if (site.kind == Site::MoveWords && site.port.sends())
    LLVM::StoreOp::create(builder, at, op->getOperands().back(),
                          callBack(runtime::words),
                          /*alignment=*/1);
  const char *how = runtime::request;
  if (site.kind == Site::Yield)
    how = runtime::yield;
  else if ((site.kind == Site::AcquireObjects ||
            site.kind == Site::ReleaseObjects) &&
           !site.computes && isQuietAfter(original))
    how = runtime::post;
  callBack(how, operands);
  if (op->getNumSuccessors() > 0)
    return;
  for (OpResult value : op->getResults())
    value.replaceAllUsesWith(
        site.kind == Site::MoveWords
            ? LLVM::LoadOp::create(builder, at, value.getType(),
                                   callBack(runtime::words),
                                   /*alignment=*/1)
            : asMemRef(
                  callBack(runtime::object,
                           {operands.front(), number(value.getResultNumber())}),
                  value.getType()));
  if (site.kind == Site::End)
    func::ReturnOp::create(builder, at);
  op->erase();
}

void Extractor::lower(Operation *original, Operation *op) {
  builder.setInsertionPoint(op);
  if (auto site = code.siteOf.find(original); site != code.siteOf.end()) {
    // A loop that counts ends by itself, and a call would keep it scalar.
    if (!code.countedLatches.contains(original))
      lowerSite(original, op, site->second);
  } else if (auto call = dyn_cast<func::CallOp>(original)) {
    copySymbol(call, call.getCalleeAttr());
    result.calls.push_back({call.getCallee().str(), idOf(call), block});
    callBack(runtime::calling, number(std::ssize(result.calls)));
    builder.setInsertionPointAfter(op);
    callBack(runtime::calling);
  } else if (auto event = dyn_cast<aie::EventOp>(original)) {
    callBack(runtime::event, number(event.getVal()));
    op->erase();
  } else if (auto global = dyn_cast<memref::GetGlobalOp>(original)) {
    copySymbol(global, global.getNameAttr());
  } else if (isa_and_nonnull<aie::AieDialect>(op->getDialect())) {
    if (op->getNumResults() == 1)
      op->getResult(0).replaceAllUsesWith(standIn(original->getResult(0)));
    op->erase();
  }
}

ExtractedCore Extractor::run() {
  result.module = ModuleOp::create(at);
  builder.setInsertionPointToEnd(result.module->getBody());
  auto function = func::FuncOp::create(builder, at, runtime::entry,
                                       builder.getFunctionType(pointer, {}));
  Block *entry = function.addEntryBlock();
  self = entry->getArgument(0);
  builder.setInsertionPointToEnd(entry);

  IRMapping mapping;
  llvm::SetVector<Value> outer;
  getUsedValuesDefinedAbove(*code.body, outer);
  for (Value value : outer)
    mapping.map(value, standIn(value));
  code.body->cloneInto(&function.getBody(), mapping);
  Block *first = entry->getNextNode();
  entry->getOperations().splice(entry->end(), first->getOperations());
  first->erase();

  for (Operation &original : code.body->getOps()) {
    builder.setInsertionPoint(mapping.lookup(&original));
    for (const Footprint &footprint : footprints.before(&original))
      reportAccess(footprint, mapping);
  }
  auto getRegisters = [&] { return registers(); };
  applyNarrowings(code.arithmetic, mapping, getRegisters);
  for (Block &each : *code.body) {
    for (Operation &original : each)
      lower(&original, mapping.lookup(&original));
    ++block;
  }
  const Architecture &architecture = *design.configuration.device->architecture;
  result.approximateOps =
      noteApproximateOps(function, architecture, getRegisters);
  if (&architecture != &aie1)
    applyFloatRules(function);
  lowerAieVec(function, getRegisters);
  plainTypes.recursivelyReplaceElementsIn(*result.module, true, false, true);
  return std::move(result);
}

} // namespace

ExtractedCore extractCore(const Design &design, uint32_t core,
                          const Footprints &footprints) {
  MLIRContext *context = design.cores[core].body->getContext();
  context->loadDialect<LLVM::LLVMDialect, func::FuncDialect,
                       arith::ArithDialect, memref::MemRefDialect>();
  return Extractor(design, core, footprints, context).run();
}

} // namespace tileproof
