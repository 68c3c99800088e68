#include "Exec/Estimate/ChipCode.h"

#include "Exec/Estimate/ApiCalls.h"
#include "Exec/Estimate/Marks.h"
#include "Exec/Kernel/Loops.h"
#include "Exec/Kernel/SourceLines.h"
#include "Support/Wording.h"

#include "tileproof/core.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace tileproof::estimate {
namespace {

/// Nothing here copies a loop, or a part of one, but to unroll it whole. So all
/// copies of a block run equally often.
constexpr StringLiteral chipPasses =
    "globaldce,always-inline,globaldce,function("
    "sroa<modify-cfg>,lower-constant-intrinsics,early-cse<memssa>,sccp,"
    "simplifycfg,instcombine<no-verify-fixpoint>,"
    "loop-mssa(loop-rotate,licm<allowspeculation>),simplifycfg,"
    "loop(indvars,loop-deletion,loop-unroll-full),"
    "sroa<modify-cfg>,simplifycfg,early-cse<memssa>,"
    "instcombine<no-verify-fixpoint>,"
    "loop(indvars,loop-deletion,loop-unroll-full),sroa<modify-cfg>,"
    "loop-mssa(licm<allowspeculation>),early-cse<memssa>,adce,simplifycfg,"
    "loop-simplify)";

/// What an argument refers to. Zero if it is a value, or a pointer to any
/// number of elements.
uint64_t referredBytes(const Argument &argument) {
  if (!argument.getType()->isPointerTy())
    return 0;
  if (Type *type = argument.getPointeeInMemoryValueType())
    return argument.getParent()->getDataLayout().getTypeAllocSize(type);
  return argument.getDereferenceableBytes();
}

ApiBody bodyOf(Function &function) {
  ApiBody body;
  const DataLayout &layout = function.getDataLayout();
  auto note = [&](uint64_t bytes) {
    body.bytes = std::max(body.bytes, static_cast<double>(bytes));
  };
  for (const Argument &argument : function.args())
    note(std::max<uint64_t>(referredBytes(argument),
                            layout.getTypeAllocSize(argument.getType())));
  if (!function.getReturnType()->isVoidTy())
    note(layout.getTypeAllocSize(function.getReturnType()));
  body.isSparse = function.getName().contains("sparse_vector");
  if (!function.getName().contains("mmul"))
    return body;
  SetVector<Function *> reached;
  reached.insert(&function);
  for (size_t i = 0; i < reached.size(); ++i)
    for (Instruction &instruction : instructions(*reached[i]))
      if (auto *call = dyn_cast<CallBase>(&instruction))
        if (Function *callee = call->getCalledFunction())
          reached.insert(callee);
  body.usesBlockFloats = any_of(reached, [](const Function *each) {
    return each->getName().contains("through_blocks");
  });
  return body;
}

void makePure(Function &function) {
  function.setDoesNotAccessMemory();
  function.setDoesNotThrow();
  function.setWillReturn();
  function.setSpeculatable();
}

/// Gives one of the API's functions a body that loads its operands, calls what
/// stands for its steps, and stores the result.
class StandIn {
public:
  StandIn(Function &function, StringMap<Step> &steps)
      : function(function), steps(steps), builder(function.getContext()) {}

  void build(const ApiSignature &signature, const ApiCall &call);

private:
  Type *registerOf(uint64_t bytes);
  bool isRegister(const Value *value) const {
    return function.getDataLayout().getTypeAllocSize(value->getType()) >=
           narrowestVectorBytes;
  }
  Value *perform(const Twine &name, const Step &step, Type *result,
                 ArrayRef<Value *> operands);
  Value *convert(const Step &step, Value *value);

  Function &function;
  StringMap<Step> &steps;
  IRBuilder<> builder;
};

Type *StandIn::registerOf(uint64_t bytes) {
  if (bytes < narrowestVectorBytes || bytes % wordBytes != 0)
    return builder.getIntNTy(bytes * 8);
  return FixedVectorType::get(builder.getInt32Ty(), bytes / wordBytes);
}

Value *StandIn::perform(const Twine &name, const Step &step, Type *result,
                        ArrayRef<Value *> operands) {
  auto *type = FunctionType::get(
      result,
      map_to_vector(operands, [](Value *each) { return each->getType(); }),
      false);
  // The unroller takes an intrinsic for one instruction, and a call for many.
  std::string unique;
  raw_string_ostream(unique) << "llvm.step." << name << *type;
  FunctionCallee callee =
      function.getParent()->getOrInsertFunction(unique, type);
  makePure(*cast<Function>(callee.getCallee()));
  steps[unique] = step;
  return builder.CreateCall(callee, operands);
}

/// Like steps get one name, so that the optimiser can share them.
Value *StandIn::convert(const Step &step, Value *value) {
  std::string name = cat(static_cast<int>(step.latency));
  for (double cycles : step.busy)
    name += cat(".", static_cast<int>(cycles));
  return perform(name, step, value->getType(), value);
}

void StandIn::build(const ApiSignature &signature, const ApiCall &call) {
  GlobalValue::LinkageTypes linkage = function.getLinkage();
  function.deleteBody();
  function.setLinkage(linkage);
  builder.SetInsertPoint(
      BasicBlock::Create(function.getContext(), "", &function));
  Argument *output = nullptr;
  Argument *object = nullptr;
  bool isMember = !signature.scopeArguments.empty() &&
                  function.arg_size() - function.hasStructRetAttr() >
                      signature.parameters.size();
  SmallVector<Value *> registers;
  SmallVector<Value *> operands;
  for (Argument &argument : function.args()) {
    uint64_t bytes = referredBytes(argument);
    if (argument.hasStructRetAttr()) {
      output = &argument;
      continue;
    }
    if (std::exchange(isMember, false) && bytes > 0) {
      object = &argument;
      if (!call.readsObject)
        continue;
    }
    Value *value = &argument;
    if (bytes > 0)
      value = builder.CreateAlignedLoad(registerOf(bytes), value,
                                        argument.getParamAlign());
    (isRegister(value) ? registers : operands).push_back(value);
  }
  if (call.accumulator == ApiCall::Last && !registers.empty())
    std::swap(registers.front(), registers.back());
  Step main = call.recipe.main;
  if (call.accumulator == ApiCall::None)
    main.accumulatorLatency = 0;
  for (auto [index, value] : enumerate(registers))
    if (call.recipe.before && (index > 0 || call.accumulator == ApiCall::None))
      value = convert(*call.recipe.before, value);
  operands.insert(operands.begin(), registers.begin(), registers.end());

  Type *type = function.getReturnType();
  if (!output && signature.changesObject &&
      (type->isVoidTy() || type->isPointerTy()))
    output = object;
  if (!output && type->isVoidTy()) {
    builder.CreateRetVoid();
    return;
  }
  Value *result =
      perform(function.getName(), main,
              output ? registerOf(referredBytes(*output)) : type, operands);
  if (call.advancesObject && object) {
    Type *place = registerOf(referredBytes(*object));
    builder.CreateStore(
        perform("advance", {}, place, builder.CreateLoad(place, object)),
        object);
  }
  if (call.recipe.after)
    result = convert(*call.recipe.after, result);
  if (output) {
    builder.CreateAlignedStore(result, output, output->getParamAlign());
    result = output;
  }
  builder.CreateRet(type->isVoidTy() ? nullptr : result);
}

/// Takes out what only serves the simulation, and gives the marks their form.
void adaptMarks(Module &module) {
  for (Function &function : module) {
    StringRef name = function.getName();
    if (name == restrictMark) {
      makePure(function);
      function.setReturnDoesNotAlias();
    } else if (name.starts_with("tileproof") && function.isDeclaration() &&
               function.getReturnType()->isVoidTy() && !isBarrier(name) &&
               !usesPort(name)) {
      for (User *user : make_early_inc_range(function.users())) {
        auto *call = dyn_cast<CallInst>(user);
        if (!call)
          continue;
        IRBuilder<> builder(call);
        if (name == countMark && call->getArgOperand(1) == builder.getInt64(1))
          builder.CreateIntrinsic(
              Intrinsic::pseudoprobe,
              {builder.getInt64(0),
               builder.CreateZExt(call->getArgOperand(0), builder.getInt64Ty()),
               builder.getInt32(0), builder.getInt64(0)});
        call->eraseFromParent();
      }
    }
  }
}

/// Leaves on each loop the number of trips that its pragma promises.
void lowerPromises(Module &module, StringRef headers) {
  std::vector<std::pair<Instruction *, uint64_t>> promises;
  for (Function &function : module)
    for (BasicBlock &block : function)
      if (MDNode *hint = findOptionMDForLoopID(
              block.getTerminator()->getMetadata(LLVMContext::MD_loop),
              "llvm.loop.interleave.count"))
        if (uint64_t count = mdconst::extract<ConstantInt>(hint->getOperand(1))
                                 ->getZExtValue();
            count >= tileproofPromiseMark)
          promises.emplace_back(block.getTerminator(),
                                count - tileproofPromiseMark);
  lowerLoopPromises(module, headers, /*checked=*/false);
  LLVMContext &context = module.getContext();
  for (auto [branch, trips] : promises)
    branch->setMetadata(
        LLVMContext::MD_loop,
        makePostTransformationMetadata(
            context, branch->getMetadata(LLVMContext::MD_loop),
            {promisedTripsHint},
            {MDNode::get(context, {MDString::get(context, promisedTripsHint),
                                   ConstantAsMetadata::get(ConstantInt::get(
                                       Type::getInt32Ty(context), trips))})}));
}

/// With no machine, so that the host's processor changes nothing.
void optimize(Module &module) {
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager callGraph;
  ModuleAnalysisManager modules;
  PassBuilder builder;
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraph, modules);
  ModulePassManager passes;
  cantFail(builder.parsePassPipeline(passes, chipPasses));
  passes.run(module, modules);
}

void splitAtBarriers(Module &module) {
  for (Function &function : module)
    if (isBarrier(function.getName()))
      for (User *user : function.users())
        if (auto *call = dyn_cast<CallInst>(user))
          call->getParent()->splitBasicBlock(call->getNextNode());
}

} // namespace

ChipCode chipCodeOf(const Module &kernel, const CoreModel &core,
                    StringRef headers) {
  ChipCode code = {CloneModule(kernel), {}};
  Module &module = *code.module;
  lowerPromises(module, headers);
  adaptMarks(module);
  std::vector<std::tuple<Function *, ApiSignature, ApiCall>> operations;
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    function.removeFnAttr(Attribute::OptimizeNone);
    if (isOwnFunction(function, headers))
      continue;
    function.removeFnAttr(Attribute::NoInline);
    function.addFnAttr(Attribute::AlwaysInline);
    if (auto signature = ApiSignature::parse(function.getName()))
      if (auto call = classify(*signature, bodyOf(function), core))
        operations.emplace_back(&function, *signature, *call);
  }
  for (const auto &[function, signature, call] : operations)
    StandIn(*function, code.steps).build(signature, call);
  optimize(module);
  splitAtBarriers(module);
  return code;
}

} // namespace tileproof::estimate
