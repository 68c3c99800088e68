#include "Exec/Kernel/Loops.h"

#include "Exec/Kernel/SourceLines.h"

#include "tileproof/core.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace tileproof {
namespace {

struct Promise {
  uint64_t trips = 0;
  bool bindsOnlyChess = false;
};

/// Gives the number of times that the header has been reached since the loop
/// was entered, this time included.
Instruction *countVisits(const Loop &loop) {
  BasicBlock *header = loop.getHeader();
  IRBuilder<> builder(header, header->begin());
  PHINode *before = builder.CreatePHI(builder.getInt64Ty(), 2);
  builder.SetInsertPoint(header->getFirstInsertionPt());
  Value *visits = builder.CreateNUWAdd(before, builder.getInt64(1));
  for (BasicBlock *from : predecessors(header))
    before->addIncoming(loop.contains(from) ? visits : builder.getInt64(0),
                        from);
  return cast<Instruction>(visits);
}

/// Calls `name(&tileproofCore, line, more...)` if the condition holds, which it
/// seldom does.
void tellCoreIf(IRBuilder<> &builder, Value *condition, StringRef name,
                StringRef line, ArrayRef<Value *> more = {}) {
  Module &module = *builder.GetInsertBlock()->getModule();
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      condition, builder.GetInsertPoint(), /*Unreachable=*/false,
      MDBuilder(module.getContext()).createUnlikelyBranchWeights()));
  SmallVector<Value *> arguments = {
      module.getOrInsertGlobal("tileproofCore", builder.getInt8Ty()),
      builder.CreateGlobalString(line)};
  append_range(arguments, more);
  auto *type = FunctionType::get(
      builder.getVoidTy(),
      map_to_vector(arguments, [](Value *each) { return each->getType(); }),
      false);
  FunctionCallee callee = module.getOrInsertFunction(name, type);
  auto *declared = cast<Function>(callee.getCallee());
  declared->setDoesNotThrow();
  declared->setOnlyAccessesInaccessibleMemory();
  builder.CreateCall(callee, arguments);
}

StringRef nameOfHint(const Metadata *hint) {
  const auto *node = dyn_cast_or_null<MDNode>(hint);
  const auto *name = node && node->getNumOperands() > 0
                         ? dyn_cast_or_null<MDString>(node->getOperand(0))
                         : nullptr;
  return name ? name->getString() : "";
}

/// The trips that the hints of a loop promise. `kept` gets the hints that the
/// author wrote, of which clang nests some in those about vectors.
std::optional<uint64_t> readHints(const MDNode &hints,
                                  SmallVectorImpl<Metadata *> &kept) {
  std::optional<uint64_t> trips;
  for (Metadata *hint : drop_begin(hints.operands())) {
    StringRef name = nameOfHint(hint);
    if (name == "llvm.loop.interleave.count") {
      uint64_t count =
          mdconst::extract<ConstantInt>(cast<MDNode>(hint)->getOperand(1))
              ->getZExtValue();
      if (count >= tileproofPromiseMark)
        trips = count - tileproofPromiseMark;
    } else if (name == "llvm.loop.vectorize.followup_all") {
      readHints(*cast<MDNode>(hint), kept);
    } else if (name != "llvm.loop.isvectorized" &&
               name != "llvm.loop.vectorize.enable") {
      kept.push_back(hint);
    }
  }
  return trips;
}

/// Zero if the loop has no such pragma.
uint64_t takePragma(const Loop &loop) {
  uint64_t promised = 0;
  for (BasicBlock *from : predecessors(loop.getHeader())) {
    Instruction *branch = from->getTerminator();
    MDNode *hints = branch->getMetadata(LLVMContext::MD_loop);
    SmallVector<Metadata *> kept = {nullptr};
    if (std::optional<uint64_t> trips = hints && loop.contains(from)
                                            ? readHints(*hints, kept)
                                            : std::nullopt) {
      promised = *trips;
      kept.push_back(
          MDNode::get(from->getContext(),
                      MDString::get(from->getContext(), promisedTripsHint)));
      MDNode *fewer = MDNode::getDistinct(from->getContext(), kept);
      fewer->replaceOperandWith(0, fewer);
      branch->setMetadata(LLVMContext::MD_loop, fewer);
    }
  }
  return promised;
}

using Edge = std::pair<BasicBlock *, BasicBlock *>;

/// A compiler pipelines no loop that has several ways out, and makes no use of
/// its promise.
std::optional<Edge> onlyExitOf(const Loop &loop) {
  SmallVector<Loop::Edge> exits;
  loop.getExitEdges(exits);
  erase_if(exits, [](const Loop::Edge &edge) {
    return isa<UnreachableInst>(edge.second->getTerminator());
  });
  return exits.size() == 1 ? std::optional<Edge>(exits[0]) : std::nullopt;
}

void lowerPromises(Function &function, ArrayRef<CallInst *> chessMarks,
                   StringRef headers, bool checked) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  DenseMap<const Loop *, uint64_t> promisedToChess;
  for (CallInst *mark : chessMarks)
    if (auto *trips = dyn_cast<ConstantInt>(mark->getArgOperand(0)))
      promisedToChess[loops.getLoopFor(mark->getParent())] =
          std::max<int64_t>(trips->getSExtValue(), 0);

  struct Check {
    Promise promise;
    Edge exit;
    Value *visits;
    bool testsFirst;
    std::string line;
  };
  std::vector<Check> checks;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    std::string line = ownLine(loop->getStartLoc(), headers);
    Promise promise = {takePragma(*loop)};
    if (promise.trips == 0)
      promise = {promisedToChess.lookup(loop), true};
    if (!checked || promise.trips == 0 || function.hasOptNone())
      continue;
    if (std::optional<Edge> exit = onlyExitOf(*loop))
      checks.push_back({promise, *exit, countVisits(*loop),
                        !loop->isLoopLatch(exit->first), std::move(line)});
  }
  for (const Check &check : checks) {
    auto [from, to] = check.exit;
    IRBuilder<> builder(SplitBlockPredecessors(to, from, "")->getTerminator());
    Value *trips =
        builder.CreateSub(check.visits, builder.getInt64(check.testsFirst));
    Value *promised = builder.getInt64(check.promise.trips);
    // A compiler that can count the trips itself believes no pragma.
    Value *isKnown = builder.CreateIntrinsic(Intrinsic::is_constant,
                                             trips->getType(), trips);
    tellCoreIf(
        builder,
        builder.CreateAnd(builder.CreateICmpULT(trips, promised),
                          builder.CreateNot(isKnown)),
        "tileproofFewTrips", check.line,
        {trips, promised, builder.getInt32(check.promise.bindsOnlyChess)});
  }
}

} // namespace

void lowerLoopPromises(Module &module, StringRef headers, bool checked) {
  DenseMap<Function *, SmallVector<CallInst *>> chessMarks;
  Function *marker = module.getFunction("tileproofChessTrips");
  if (marker)
    for (User *user : marker->users())
      chessMarks[cast<CallInst>(user)->getFunction()].push_back(
          cast<CallInst>(user));
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    lowerPromises(function, chessMarks[&function], headers, checked);
    for (CallInst *mark : chessMarks[&function])
      mark->eraseFromParent();
  }
  if (marker)
    marker->eraseFromParent();
}

void countOpenLoops(Module &module, StringRef headers) {
  TargetLibraryInfoImpl knownFunctions(module.getTargetTriple());
  TargetLibraryInfo library(knownFunctions);
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    std::vector<std::pair<Instruction *, std::string>> counters;
    {
      DominatorTree dominators(function);
      LoopInfo loops(dominators);
      AssumptionCache assumptions(function);
      ScalarEvolution evolution(function, library, assumptions, dominators,
                                loops);
      for (Loop *loop : loops.getLoopsInPreorder())
        if (!evolution.hasLoopInvariantBackedgeTakenCount(loop))
          counters.emplace_back(countVisits(*loop),
                                ownLine(loop->getStartLoc(), headers));
    }
    for (const auto &[visits, line] : counters) {
      IRBuilder<> builder(visits->getNextNode());
      tellCoreIf(
          builder,
          builder.CreateIsNull(builder.CreateAnd(visits, tripsPerSpin - 1)),
          "tileproofSpin", line);
    }
  }
}

} // namespace tileproof
