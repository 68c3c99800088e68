#include "Exec/Kernel/ProductOrder.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

#include "tileproof/core.h"

using namespace llvm;

namespace tileproof {
namespace {

/// Half of the registers of AVX2.
constexpr size_t sumsAtOnce = 8;

/// A kernel never reads what it notes of its approximations.
bool canMove(Instruction &instruction) {
  auto *store = dyn_cast<StoreInst>(&instruction);
  if (!store)
    return !instruction.mayHaveSideEffects() && !instruction.isTerminator() &&
           !isa<PHINode, AllocaInst>(instruction) && !instruction.isEHPad();
  APInt offset(64, 0);
  return store->getPointerOperand()->stripAndAccumulateConstantOffsets(
             store->getDataLayout(), offset, true) ==
             store->getModule()->getNamedGlobal("tileproofCore") &&
         offset.uge(offsetof(TileproofCore, approximated));
}

/// Instructions that can be put in any order in which each has its operands.
class Stretch {
public:
  /// They are those just before `end`.
  Stretch(ArrayRef<Instruction *> members, Instruction &end)
      : members(members), end(end), unplaced(members.begin(), members.end()) {}

  void reorder();

private:
  using Sum = SmallVector<Instruction *, 8>;

  std::vector<Sum> findSums() const;
  void place(Value *value);
  Value *load(ShuffleVectorInst &spread);

  ArrayRef<Instruction *> members;
  Instruction &end;
  DenseSet<Instruction *> unplaced;
  DenseMap<Value *, Value *> stored;
};

std::vector<Stretch::Sum> Stretch::findSums() const {
  std::vector<Sum> sums;
  DenseMap<Value *, size_t> endsWith;
  for (Instruction *each : members) {
    if (!spreadOf(*each))
      continue;
    auto earlier = endsWith.find(each->getOperand(2));
    size_t number = earlier == endsWith.end() ? sums.size() : earlier->second;
    endsWith.erase(each->getOperand(2));
    sums.resize(std::max(sums.size(), number + 1));
    sums[number].push_back(each);
    endsWith[each] = number;
  }
  return sums;
}

void Stretch::place(Value *value) {
  auto isUnplaced = [&](Value *each) {
    return unplaced.contains(dyn_cast<Instruction>(each));
  };
  if (!isUnplaced(value))
    return;
  for (SmallVector open = {cast<Instruction>(value)}; !open.empty();) {
    Instruction *last = open.back();
    if (auto *operand = find_if(last->operands(), isUnplaced);
        operand != last->op_end()) {
      open.push_back(cast<Instruction>(operand->get()));
      continue;
    }
    last->moveBefore(end.getIterator());
    unplaced.erase(open.pop_back_val());
  }
}

Value *Stretch::load(ShuffleVectorInst &spread) {
  Value *source = spread.getOperand(0);
  place(source);
  IRBuilder<> builder(&end);
  builder.SetCurrentDebugLocation(spread.getDebugLoc());
  Value *&slot = stored[source];
  // Nothing in the stretch can have changed what it has loaded.
  if (auto *whole = dyn_cast<LoadInst>(source);
      whole && !slot && is_contained(members, whole))
    slot = whole->getPointerOperand();
  if (!slot) {
    slot = IRBuilder<>(&end.getFunction()->getEntryBlock().front())
               .CreateAlloca(source->getType());
    // Otherwise the code generator would make shuffles of the loads again.
    builder.CreateStore(source, slot, /*isVolatile=*/true);
  }
  Type *lane = source->getType()->getScalarType();
  return builder.CreateVectorSplat(
      spread.getShuffleMask().size(),
      builder.CreateAlignedLoad(
          lane,
          builder.CreateConstGEP1_32(lane, slot,
                                     getSplatIndex(spread.getShuffleMask())),
          Align(1)));
}

void Stretch::reorder() {
  std::vector<Sum> sums = findSums();
  if (sums.empty())
    return;
  SmallVector<WeakTrackingVH> replaced;
  for (ArrayRef rest = sums; !rest.empty();) {
    ArrayRef group = rest.take_front(sumsAtOnce);
    rest = rest.drop_front(group.size());
    for (size_t turn = 0;; ++turn) {
      MapVector<ShuffleVectorInst *, SmallVector<Instruction *, 2>> steps;
      for (const Sum &sum : group)
        if (turn < sum.size())
          steps[spreadOf(*sum[turn])].push_back(sum[turn]);
      if (steps.empty())
        break;
      for (auto &[spread, users] : steps) {
        // Another sum's step may have needed them first.
        erase_if(users,
                 [&](Instruction *each) { return !unplaced.contains(each); });
        Value *loaded = users.empty() ? nullptr : load(*spread);
        for (Instruction *step : users)
          step->setOperand(0, loaded);
        for (Instruction *step : users)
          place(step);
        replaced.emplace_back(spread);
      }
    }
  }
  for (Instruction *each : members)
    place(each);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

} // namespace

ShuffleVectorInst *spreadOf(Instruction &instruction) {
  auto *step = dyn_cast<IntrinsicInst>(&instruction);
  auto *spread = step && step->getIntrinsicID() == Intrinsic::fma
                     ? dyn_cast<ShuffleVectorInst>(step->getArgOperand(0))
                     : nullptr;
  if (!spread || spread->changesLength())
    return nullptr;
  int lane = getSplatIndex(spread->getShuffleMask());
  auto *source = dyn_cast<Instruction>(spread->getOperand(0));
  return lane >= 0 && std::cmp_less(lane, spread->getShuffleMask().size()) &&
                 source && !source->isTerminator() && !isa<PHINode>(source)
             ? spread
             : nullptr;
}

void interleaveProducts(Module &module) {
  if (!module.getTargetTriple().isX86())
    return;
  for (Function &function : module)
    for (BasicBlock &block : function) {
      std::vector<Instruction *> members;
      for (Instruction &instruction : block)
        if (canMove(instruction))
          members.push_back(&instruction);
        else if (!members.empty())
          Stretch(std::exchange(members, {}), instruction).reorder();
    }
}

} // namespace tileproof
