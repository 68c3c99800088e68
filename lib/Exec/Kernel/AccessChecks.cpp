#include "Exec/Kernel/AccessChecks.h"

#include "Exec/Kernel/AccessSites.h"
#include "Exec/Kernel/DataDependence.h"
#include "Exec/Kernel/Flattening.h"
#include "Exec/Kernel/FunctionCopies.h"
#include "Exec/Kernel/LineCounters.h"
#include "Exec/Kernel/MemoryOperands.h"
#include "Exec/Kernel/MovableArguments.h"
#include "Exec/Kernel/Postponement.h"
#include "Exec/Kernel/SourceLines.h"
#include "Support/Wording.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace tileproof {
namespace {

/// The name of the source stands in for a line that is not known.
std::string orFile(const std::string &line, const Module &module) {
  return line.empty() ? sys::path::filename(module.getSourceFileName()).str()
                      : line;
}

/// Nothing unless it is a variable that this kernel defines.
std::optional<uint64_t> sizeOfVariable(const Value *object,
                                       const DataLayout &layout) {
  if (const auto *local = dyn_cast<AllocaInst>(object))
    return local->getAllocationSize(layout);
  // What is passed or returned by value is in a variable too.
  if (const auto *argument = dyn_cast<Argument>(object))
    if (Type *type = argument->getPointeeInMemoryValueType())
      return layout.getTypeAllocSize(type);
  const auto *global = dyn_cast<GlobalVariable>(object);
  if (!global || global->isDeclaration())
    return std::nullopt;
  return layout.getTypeAllocSize(global->getValueType());
}

class Instrumenter {
public:
  Instrumenter(Module &module, const KernelOptions &options,
               const std::string &identity)
      : module(module), options(options), identity(identity),
        builder(module.getContext()) {}

  StringSet<> run();

private:
  Value *callCore(StringRef name, Type *result, ArrayRef<Value *> arguments);
  Constant *text(const std::string &characters);
  Constant *record(ArrayRef<Constant *> fields);
  void check(const MemoryOperand &operand);
  bool isProved(const MemoryOperand &operand,
                const DataDependence &dependence) const;
  /// Checks what one call does not prove for all. Gives the arguments that the
  /// proof rests on.
  SmallVector<unsigned> checkQuickly(Function &function);
  FunctionSite::Effects effectsOf(Function &function) const;
  Value *bitsOf(Value *value);
  void split(Function &function);
  void listVariables();

  Module &module;
  const KernelOptions &options;
  const std::string &identity;
  IRBuilder<> builder;
  StringMap<Constant *> texts;
};

Value *Instrumenter::callCore(StringRef name, Type *result,
                              ArrayRef<Value *> arguments) {
  SmallVector<Value *> all = {
      module.getOrInsertGlobal("tileproofCore", builder.getInt8Ty())};
  append_range(all, arguments);
  auto *type = FunctionType::get(
      result, map_to_vector(all, [](Value *each) { return each->getType(); }),
      false);
  return builder.CreateCall(module.getOrInsertFunction(name, type), all);
}

Constant *Instrumenter::text(const std::string &characters) {
  Constant *&known = texts[characters];
  if (!known)
    known = builder.CreateGlobalString(characters, "", 0, &module);
  return known;
}

Constant *Instrumenter::record(ArrayRef<Constant *> fields) {
  Constant *value = ConstantStruct::getAnon(fields);
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the module owns
  // it.
  return new GlobalVariable(module, value->getType(), /*isConstant=*/true,
                            GlobalValue::PrivateLinkage, value);
}

void Instrumenter::check(const MemoryOperand &operand) {
  const DataLayout &layout = module.getDataLayout();
  Value *address = operand.address();
  Value *object = getUnderlyingObject(address, /*MaxLookup=*/0);
  if (object->getName().starts_with("tileproof") && isa<GlobalValue>(object))
    return;
  std::optional<uint64_t> size = sizeOfVariable(object, layout);
  uint64_t alignment = size ? object->getPointerAlignment(layout).value() : 1;
  builder.SetInsertPoint(operand.instruction);
  Value *bytes = builder.CreateZExt(operand.bytes, builder.getInt64Ty());
  Constant *none = Constant::getNullValue(builder.getPtrTy());
  auto ask = [&](Value *variable) {
    std::string name = isa<GlobalValue>(object)
                           ? cat("'", demangle(object->getName()), "'")
                           : "a local variable";
    Constant *site = record(
        {text(orFile(
             ownLine(operand.instruction->getDebugLoc(), options.headers),
             module)),
         size ? text(name) : none, builder.getInt64(size.value_or(0)),
         builder.getInt64(alignment), builder.getInt64(operand.alignment),
         builder.getInt64(operand.writes)});
    return callCore(checks::access, builder.getPtrTy(),
                    {address, bytes, site, variable});
  };
  if (!size)
    return operand.instruction->setOperand(operand.number, ask(none));

  // The optimiser can drop this test wherever it knows the index's range.
  APInt known(64, 0);
  Value *offset =
      address->stripAndAccumulateConstantOffsets(layout, known, true) == object
          ? builder.getInt(known)
          : builder.CreatePtrDiff(builder.getInt8Ty(), address, object);
  Value *limit = builder.getInt64(*size);
  Value *isWrong = builder.CreateOr(
      {builder.getInt1(alignment < operand.alignment),
       builder.CreateICmpUGT(bytes, limit),
       builder.CreateICmpUGT(offset, builder.CreateSub(limit, bytes)),
       builder.CreateIsNotNull(
           builder.CreateAnd(offset, operand.alignment - 1))});
  if (isWrong == builder.getFalse())
    return;
  BasicBlock *before = operand.instruction->getParent();
  Instruction *slow =
      SplitBlockAndInsertIfThen(isWrong, operand.instruction, false);
  builder.SetInsertPoint(slow);
  Value *other = ask(object);
  builder.SetInsertPoint(operand.instruction);
  PHINode *chosen = builder.CreatePHI(address->getType(), 2);
  chosen->addIncoming(address, before);
  chosen->addIncoming(other, slow->getParent());
  operand.instruction->setOperand(operand.number, chosen);
}

bool Instrumenter::isProved(const MemoryOperand &operand,
                            const DataDependence &dependence) const {
  return !dependence.runsByData(operand.instruction->getParent()) &&
         !dependence.dependsOnData(operand.address()) &&
         !dependence.dependsOnData(operand.bytes) &&
         !mayPointInto(operand.address(), [&](const Value *object) {
           return !isa<Argument>(object) &&
                  !sizeOfVariable(object, module.getDataLayout());
         });
}

SmallVector<unsigned> Instrumenter::checkQuickly(Function &function) {
  constexpr size_t mostArguments = 64;
  std::vector<MemoryOperand> operands = memoryOperandsOf(function);
  PostDominatorTree tree(function);
  SmallVector<const Argument *> data;
  auto unproved = [&] {
    DataDependence dependence(function, tree, data);
    return filter_to_vector(operands, [&](const MemoryOperand &operand) {
      return !isProved(operand, dependence);
    });
  };
  auto fits = [&](const Argument &argument) {
    return argument.getArgNo() < mostArguments &&
           argument.getType()->isIntOrPtrTy() &&
           argument.getType()->getScalarSizeInBits() <= 64;
  };
  for (const Argument &argument : function.args())
    if (!fits(argument))
      data.push_back(&argument);
  auto rest = unproved();
  SmallVector<unsigned> deciding;
  for (const Argument &argument : make_filter_range(function.args(), fits)) {
    data.push_back(&argument);
    if (argument.getType()->isPointerTy() || unproved().size() > rest.size()) {
      data.pop_back();
      deciding.push_back(argument.getArgNo());
    }
  }
  for (const MemoryOperand &operand : rest)
    check(operand);
  return deciding;
}

// Any other function that is only declared is taken to be another kernel's.
FunctionSite::Effects Instrumenter::effectsOf(Function &function) const {
  TargetLibraryInfoImpl libraries(module.getTargetTriple());
  TargetLibraryInfo library(libraries);
  SetVector<Function *> reached;
  reached.insert(&function);
  for (size_t i = 0; i < reached.size(); ++i)
    for (Instruction &instruction : instructions(*reached[i]))
      if (auto *call = dyn_cast<CallBase>(&instruction))
        if (Function *callee = call->getCalledFunction())
          reached.insert(callee);
  FunctionSite::Effects effects = FunctionSite::None;
  for (Function *each : reached) {
    StringRef name = each->getName();
    LibFunc known{};
    if (!each->isDeclaration() || each->getReturnType()->isFloatingPointTy())
      continue;
    if (is_contained({"printf", "fprintf", "puts", "fputs", "putchar", "fputc",
                      "fwrite", "fflush", "rand", "tileproofCycles"},
                     name) ||
        name.starts_with("_ZNS") || name.starts_with("_ZS"))
      effects = std::max(effects, FunctionSite::Prints);
    else if (library.getLibFunc(*each, known) &&
             any_of(each->getFunctionType()->subtypes(), IsaPred<PointerType>))
      effects = FunctionSite::MayWrite;
  }
  return effects;
}

/// The first 64, or none.
Value *Instrumenter::bitsOf(Value *value) {
  if (value && value->getType()->isPointerTy())
    return builder.CreatePtrToInt(value, builder.getInt64Ty());
  uint64_t bits =
      value ? value->getType()->getPrimitiveSizeInBits().getFixedValue() : 0;
  if (bits == 0)
    return builder.getInt64(0);
  return builder.CreateZExtOrTrunc(
      builder.CreateBitCast(value, builder.getIntNTy(bits)),
      builder.getInt64Ty());
}

void Instrumenter::split(Function &function) {
  Function *quick = makeCopy(function);
  Function *careful = makeCopy(function);
  if (!careful->hasOptNone())
    careful->addFnAttr(Attribute::OptimizeForSize);
  for (const MemoryOperand &operand : memoryOperandsOf(*careful))
    check(operand);
  SmallVector<unsigned> deciding = checkQuickly(*quick);
  SmallVector<unsigned> movable = movableArguments(*quick);
  SmallVector<unsigned> order = deciding;
  copy_if(seq<unsigned>(function.arg_size()), std::back_inserter(order),
          [&](unsigned number) { return !is_contained(deciding, number); });
  Constant *postponed = makePostponedCall(*quick, order);
  if (postponed->isNullValue())
    order = deciding;

  std::string line = orFile(lineOf(function), module);
  FunctionSite::Effects effects = effectsOf(function);
  function.deleteBody();
  auto block = [&] {
    return BasicBlock::Create(module.getContext(), "", &function);
  };
  BasicBlock *entry = block();
  builder.SetInsertPoint(entry);
  builder.SetCurrentDebugLocation({});
  Value *arguments = builder.CreateAlloca(builder.getInt64Ty(),
                                          builder.getInt32(order.size()));
  uint64_t pointers = 0;
  uint64_t movableBits = 0;
  for (auto [index, number] : enumerate(deciding)) {
    pointers |= uint64_t{function.getArg(number)->getType()->isPointerTy()}
                << index;
    movableBits |= uint64_t{is_contained(movable, number)} << index;
  }
  SmallVector<Value *> slots;
  for (auto [index, number] : enumerate(order)) {
    slots.push_back(
        builder.CreateConstGEP1_64(builder.getInt64Ty(), arguments, index));
    builder.CreateStore(bitsOf(function.getArg(number)), slots.back());
  }
  Constant *site = record(
      {text(line),
       builder.getInt64(xxh3_64bits(identity + function.getName().str())),
       builder.getInt64(deciding.size()), builder.getInt64(pointers),
       builder.getInt64(movableBits), builder.getInt64(effects), postponed,
       builder.getInt64(order.size())});
  BasicBlock *slow = block();
  BasicBlock *fast = block();
  BasicBlock *again = block();
  BasicBlock *done = block();
  SwitchInst *choice = builder.CreateSwitch(
      callCore(checks::enter, builder.getInt8Ty(), {site, arguments}), fast);
  choice->addCase(builder.getInt8(to_underlying(CallMode::Careful)), slow);
  if (!postponed->isNullValue())
    choice->addCase(builder.getInt8(to_underlying(CallMode::Postponed)), done);
  builder.SetInsertPoint(fast);
  const auto given = to_vector_of<Value *>(make_pointer_range(function.args()));
  auto moved = given;
  for (auto [number, slot] : zip(deciding, slots))
    if (is_contained(movable, number))
      moved[number] = builder.CreateLoad(builder.getPtrTy(), slot);
  builder.CreateRet(callCopy(builder, *quick, moved));
  auto callCarefully = [&](BasicBlock *in) {
    builder.SetInsertPoint(in);
    Value *result = callCopy(builder, *careful, given);
    builder.CreateCondBr(
        builder.CreateIsNotNull(
            callCore(checks::leave, builder.getInt8Ty(), {bitsOf(result)})),
        again, done);
    return result;
  };
  Value *result = callCarefully(slow);
  callCarefully(again);
  builder.SetInsertPoint(done);
  builder.CreateRet(result);
}

void Instrumenter::listVariables() {
  Function *lister =
      Function::Create(FunctionType::get(builder.getVoidTy(), false),
                       GlobalValue::InternalLinkage, "", module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", lister));
  builder.SetCurrentDebugLocation({});
  for (GlobalVariable &global : module.globals())
    if (std::optional<uint64_t> size =
            sizeOfVariable(&global, module.getDataLayout());
        size && !global.isConstant() &&
        !global.getName().starts_with("llvm.") &&
        !global.getName().starts_with(counters::array))
      callCore(checks::keeps, builder.getVoidTy(),
               {&global, builder.getInt64(*size)});
  builder.CreateRetVoid();
  appendToGlobalCtors(module, lister, 0);
}

StringSet<> Instrumenter::run() {
  StringSet<> splitNames;
  SmallVector<Function *> own;
  for (Function &function : module)
    if (!function.isDeclaration())
      own.push_back(&function);
  auto isMadeUp = [](const Value *object) {
    return Operator::getOpcode(object) == Instruction::IntToPtr;
  };
  for (Function *function : own) {
    if (options.checked && function->hasExternalLinkage() &&
        !function->isVarArg() && !function->doesNotReturn()) {
      split(*function);
      splitNames.insert(function->getName());
      continue;
    }
    for (const MemoryOperand &operand : memoryOperandsOf(*function))
      if (options.checked || mayPointInto(operand.address(), isMadeUp))
        check(operand);
  }
  if (options.checked)
    listVariables();
  return splitNames;
}

} // namespace

StringSet<> addAccessChecks(Module &module, TargetMachine &machine,
                            const KernelOptions &options,
                            const std::string &identity) {
  flatten(module, machine, options.headers);
  return Instrumenter(module, options, identity).run();
}

} // namespace tileproof
