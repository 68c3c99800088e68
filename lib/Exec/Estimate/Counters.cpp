#include "Exec/Estimate/Counters.h"

#include "Exec/Estimate/ApiCalls.h"
#include "Exec/Estimate/InstructionSteps.h"
#include "Exec/Estimate/Marks.h"
#include "Exec/Kernel/SourceLines.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <algorithm>
#include <bit>

using namespace llvm;

namespace tileproof::estimate {
namespace {

/// In instructions. A function that has grown so long takes in no more.
constexpr unsigned longestFunction = 50'000;

using Functions = SetVector<Function *>;

/// Those that pass the test, and all that call one, however indirectly.
Functions reaching(Module &module, function_ref<bool(const Function &)> test) {
  Functions found;
  for (Function &function : module)
    if (test(function))
      found.insert(&function);
  for (size_t i = 0; i < found.size(); ++i)
    for (User *user : found[i]->users())
      if (auto *call = dyn_cast<CallBase>(user))
        found.insert(call->getFunction());
  return found;
}

SmallVector<CallInst *> callsIn(Function &function) {
  SmallVector<CallInst *> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&instruction))
      calls.push_back(call);
  return calls;
}

/// Gives each call of the kernel's own code blocks of its own. What a block
/// costs depends on the constants that its caller passes.
class OwnInliner {
public:
  explicit OwnInliner(const Functions &own) : own(own) {}

  void inlineInto(Function &function);

private:
  static void markRestrict(CallInst &call);

  const Functions &own;
  /// False while a function's callees are being done.
  DenseMap<Function *, bool> isDone;
};

void OwnInliner::markRestrict(CallInst &call) {
  IRBuilder<> builder(&call);
  for (Argument &parameter : call.getCalledFunction()->args())
    if (parameter.hasNoAliasAttr() && !parameter.hasStructRetAttr() &&
        parameter.getDereferenceableBytes() == 0)
      call.setArgOperand(
          parameter.getArgNo(),
          builder.CreateCall(
              call.getModule()->getOrInsertFunction(
                  restrictMark, builder.getPtrTy(), builder.getPtrTy()),
              call.getArgOperand(parameter.getArgNo())));
}

void OwnInliner::inlineInto(Function &function) {
  if (!isDone.try_emplace(&function, false).second)
    return;
  unsigned length = function.getInstructionCount();
  for (CallInst *call : callsIn(function)) {
    Function *callee = call->getCalledFunction();
    if (!callee || !own.contains(callee))
      continue;
    inlineInto(*callee);
    if (!isDone[callee] || callee->hasFnAttribute(Attribute::NoInline) ||
        callee->isInterposable() || length > longestFunction ||
        !isInlineViable(*callee).isSuccess())
      continue;
    length += callee->getInstructionCount();
    markRestrict(*call);
    InlineFunctionInfo unused;
    InlineFunction(*call, unused, /*MergeAttributes=*/true);
  }
  isDone[&function] = true;
}

class Marker {
public:
  Marker(Module &module, const CoreModel &core, StringRef headers)
      : core(core), headers(headers), builder(module.getContext()),
        mark(module.getOrInsertFunction(countMark, builder.getVoidTy(),
                                        builder.getInt32Ty(),
                                        builder.getInt64Ty())),
        barriers(reaching(module, [](const Function &function) {
          return isBarrier(function.getName());
        })) {}

  void markBlocks(Function &function);

  /// Of the counters that count bytes or points.
  Prices prices;

private:
  uint32_t count(Value *amount) {
    builder.CreateCall(mark, {builder.getInt32(counters), amount});
    return counters++;
  }
  void countBytes(MemIntrinsic &copy);
  void countScaled(CallInst &call, const ScaledCall &scaled);

  const CoreModel &core;
  StringRef headers;
  IRBuilder<> builder;
  FunctionCallee mark;
  Functions barriers;
  uint32_t counters = 0;
};

/// The C library is taken to move a word in each cycle.
void Marker::countBytes(MemIntrinsic &copy) {
  if (auto length = copy.getLengthInBytes();
      length && length->ule(longestInlineCopy))
    return;
  // An `mmul` is assigned by such a copy, and is larger here than on the chip.
  if (auto *transfer = dyn_cast<MemTransferInst>(&copy);
      transfer && isa<Constant>(copy.getLength()) &&
      isa<AllocaInst>(transfer->getSource()->stripInBoundsOffsets()))
    return;
  builder.SetInsertPoint(&copy);
  Price &price = prices[count(
      builder.CreateZExtOrTrunc(copy.getLength(), builder.getInt64Ty()))];
  price.cost.cycles = price.greatestShare = 1.0 / wordBytes;
  price.cost.least[Limit::StoreSlot] = 1 / core.accessBytes();
  price.cost.savings[Remedy::UseVectors] =
      price.cost.cycles - price.cost.least[Limit::StoreSlot];
  price.line = ownLine(copy.getDebugLoc(), headers);
  price.limit = Limit::Routines;
}

void Marker::countScaled(CallInst &call, const ScaledCall &scaled) {
  Value *amount = call.getArgOperand(scaled.countArgument);
  if (!amount->getType()->isIntegerTy())
    return;
  builder.SetInsertPoint(&call);
  Price &price =
      prices[count(builder.CreateZExtOrTrunc(amount, builder.getInt64Ty()))];
  const Step &step = scaled.each;
  const auto *busiest = std::ranges::max_element(step.busy);
  price.cost.cycles = price.greatestShare = *busiest;
  price.cost.least = step.least;
  price.cost.macs = step.macs;
  price.cost.macCycles = step.macCycles;
  price.line = ownLine(call.getDebugLoc(), headers);
  price.limit = static_cast<Limit>(busiest - step.busy.begin());
}

void Marker::markBlocks(Function &function) {
  for (CallInst *call : callsIn(function)) {
    if (auto *copy = dyn_cast<MemIntrinsic>(call)) {
      countBytes(*copy);
    } else if (barriers.contains(call->getCalledFunction())) {
      builder.SetInsertPoint(call->getNextNode());
      count(builder.getInt64(1));
    } else if (std::optional<ScaledCall> scaled =
                   classifyScaled(call->getCalledOperand()->getName(), core)) {
      countScaled(*call, *scaled);
    }
  }
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  for (BasicBlock &block : function) {
    // A loop's test runs once more than its body, and is copied unevenly.
    if (const Loop *loop = loops.getLoopFor(&block);
        loop && loop->getHeader() == &block && loop->isLoopExiting(&block) &&
        !loop->isLoopLatch(&block))
      continue;
    builder.SetInsertPoint(block.getFirstNonPHIOrDbgOrAlloca());
    count(builder.getInt64(1));
  }
}

uint32_t counterOf(const CallInst &mark) {
  return cast<ConstantInt>(mark.getArgOperand(0))->getZExtValue();
}

void removeMarks(Module &module, const Prices &prices) {
  for (StringRef name : {countMark, restrictMark})
    if (Function *function = module.getFunction(name))
      for (User *user : make_early_inc_range(function->users())) {
        auto *mark = cast<CallInst>(user);
        if (name == restrictMark)
          mark->replaceAllUsesWith(mark->getArgOperand(0));
        if (name == restrictMark || !prices.contains(counterOf(*mark)))
          mark->eraseFromParent();
      }
}

Constant *addConstant(Module &module, Constant *value) {
  auto *global = new GlobalVariable(value->getType(), /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, value);
  module.insertGlobalVariable(global);
  return global;
}

Constant *blockCostOf(Module &module, const Price &price) {
  using Figures = std::array<double, sizeof(CodeCost) / sizeof(double)>;
  IRBuilder<> builder(module.getContext());
  auto figures = std::bit_cast<Figures>(price.cost);
  return addConstant(
      module, ConstantStruct::getAnon(
                  {ConstantDataArray::get(module.getContext(), figures),
                   builder.CreateGlobalString(price.line, "", 0, &module),
                   builder.getInt8(static_cast<uint8_t>(price.limit))}));
}

void lowerIn(Function &function, const Functions &waiting,
             function_ref<Constant *(uint32_t)> blockOf) {
  Module &module = *function.getParent();
  MapVector<uint32_t, SmallVector<CallInst *>> marks;
  SmallVector<Instruction *> exits;
  for (Instruction &instruction : instructions(function)) {
    auto *call = dyn_cast<CallInst>(&instruction);
    Function *callee = call ? call->getCalledFunction() : nullptr;
    if (callee && callee->getName() == countMark)
      marks[counterOf(*call)].push_back(call);
    else if (isa<ReturnInst>(instruction) || waiting.contains(callee))
      exits.push_back(&instruction);
  }
  if (marks.empty())
    return;
  IRBuilder<> builder(&function.getEntryBlock(),
                      function.getEntryBlock().begin());
  Type *word = builder.getInt64Ty();
  auto *all = ArrayType::get(word, marks.size());
  Value *counts = builder.CreateAlloca(all);
  builder.CreateMemSet(counts, builder.getInt8(0),
                       marks.size() * sizeof(uint64_t), Align(8));
  SmallVector<Constant *> blocks;
  for (const auto &[counter, calls] : marks) {
    for (CallInst *mark : calls) {
      builder.SetInsertPoint(mark);
      Value *count =
          builder.CreateConstInBoundsGEP1_64(word, counts, blocks.size());
      builder.CreateStore(builder.CreateAdd(builder.CreateLoad(word, count),
                                            mark->getArgOperand(1)),
                          count);
      mark->eraseFromParent();
    }
    blocks.push_back(blockOf(counter));
  }
  Type *pointer = builder.getPtrTy();
  Constant *table = addConstant(
      module,
      ConstantArray::get(ArrayType::get(pointer, blocks.size()), blocks));
  FunctionCallee hook = module.getOrInsertFunction(
      countsHook, builder.getVoidTy(), pointer, pointer, pointer, word);
  for (Instruction *exit : exits) {
    builder.SetInsertPoint(exit);
    // As the counts do not escape, a loop keeps its own in a register.
    builder
        .CreateCall(hook, {module.getOrInsertGlobal("tileproofCore",
                                                    builder.getInt8Ty()),
                           table, counts, builder.getInt64(blocks.size())})
        ->addParamAttr(2, Attribute::getWithCaptureInfo(module.getContext(),
                                                        CaptureInfo::none()));
  }
}

} // namespace

Prices placeCounters(Module &module, const Architecture &architecture,
                     StringRef headers) {
  // The API's functions that call the kernel's lambdas count as its own.
  Functions own = reaching(module, [&](const Function &function) {
    return isOwnFunction(function, headers);
  });
  OwnInliner inliner(own);
  for (Function *function : own)
    inliner.inlineInto(*function);
  CoreModel core(architecture);
  Marker marker(module, core, headers);
  for (Function *function : own)
    if (!function->use_empty() || !function->isDiscardableIfUnused())
      marker.markBlocks(*function);
  Prices prices = pricesOf(chipCodeOf(module, core, headers), core, headers);
  prices.merge(marker.prices);
  removeMarks(module, prices);
  return prices;
}

void lowerCounters(Module &module, const Prices &prices) {
  Functions waiting = reaching(module, [](const Function &function) {
    return isBarrier(function.getName()) || usesPort(function.getName());
  });
  DenseMap<uint32_t, Constant *> blocks;
  auto blockOf = [&](uint32_t counter) {
    Constant *&block = blocks[counter];
    if (!block)
      block = blockCostOf(module, prices.at(counter));
    return block;
  };
  for (Function &function : module)
    lowerIn(function, waiting, blockOf);
}

} // namespace tileproof::estimate
