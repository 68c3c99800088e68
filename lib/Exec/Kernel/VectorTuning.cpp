#include "Exec/Kernel/VectorTuning.h"

#include "Exec/Kernel/FunctionCopies.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

#include "tileproof/core.h"

#include <array>
#include <map>

using namespace llvm;

namespace tileproof {
namespace {

/// One of the core's modes, in one module.
class ModeRegister {
public:
  ModeRegister(GlobalVariable &core, uint64_t offset);

  /// Keeps the mode in a variable. Gives the load of the caller's mode, or null
  /// if nothing depends on that.
  LoadInst *promote(Function &function) const;

private:
  bool isAccessedBy(const Instruction &instruction) const;
  bool mayBeSetBy(const Instruction &instruction) const;

  GlobalVariable &core;
  uint64_t offset;
  SmallPtrSet<const Function *, 8> setters;
};

ModeRegister::ModeRegister(GlobalVariable &core, uint64_t offset)
    : core(core), offset(offset) {
  Module &module = *core.getParent();
  TargetLibraryInfoImpl libraries(module.getTargetTriple());
  auto sets = [&](const Function &function) {
    if (!function.isDeclaration())
      return function.isInterposable() ||
             any_of(instructions(function),
                    [&](const Instruction &each) { return mayBeSetBy(each); });
    // Any other may be another kernel's, and qsort calls back.
    LibFunc known{};
    return !function.isIntrinsic() &&
           !function.getName().starts_with("tileproof") &&
           (!TargetLibraryInfo(libraries).getLibFunc(function, known) ||
            known == LibFunc_qsort);
  };
  for (bool grew = true; std::exchange(grew, false);)
    for (const Function &function : module)
      if (!setters.contains(&function) && sets(function))
        grew = setters.insert(&function).second;
}

bool ModeRegister::isAccessedBy(const Instruction &instruction) const {
  const Value *address = getLoadStorePointerOperand(&instruction);
  APInt found(64, 0);
  return address &&
         address->stripAndAccumulateConstantOffsets(core.getDataLayout(), found,
                                                    true) == &core &&
         found == offset && getLoadStoreType(&instruction)->isIntegerTy(32);
}

bool ModeRegister::mayBeSetBy(const Instruction &instruction) const {
  if (const auto *call = dyn_cast<CallBase>(&instruction))
    return !call->isInlineAsm() &&
           (!call->getCalledFunction() ||
            setters.contains(call->getCalledFunction()));
  return isa<StoreInst>(instruction) && isAccessedBy(instruction);
}

LoadInst *ModeRegister::promote(Function &function) const {
  SmallVector<Instruction *> loads;
  SmallVector<Instruction *> changes;
  for (Instruction &instruction : instructions(function))
    if (mayBeSetBy(instruction))
      changes.push_back(&instruction);
    else if (isAccessedBy(instruction))
      loads.push_back(&instruction);
  if (loads.empty() ||
      any_of(changes, [](Instruction *each) { return each->isTerminator(); }))
    return nullptr;

  IRBuilder<> builder(&function.getEntryBlock().front());
  AllocaInst *variable = builder.CreateAlloca(builder.getInt32Ty());
  auto refresh = [&] {
    LoadInst *mode = builder.CreateLoad(
        builder.getInt32Ty(),
        builder.CreateConstGEP1_64(builder.getInt8Ty(), &core, offset));
    builder.CreateStore(mode, variable);
    return mode;
  };
  LoadInst *callers = refresh();
  for (Instruction *change : changes) {
    builder.SetInsertPoint(change->getNextNode());
    if (auto *store = dyn_cast<StoreInst>(change))
      builder.CreateStore(store->getValueOperand(), variable);
    else
      refresh();
  }
  for (Instruction *load : loads)
    load->setOperand(0, variable);
  DominatorTree dominators(function);
  PromoteMemToReg(variable, dominators);
  return callers->use_empty() ? nullptr : callers;
}

bool isWorthCopying(const Function &function) {
  // A copy of a larger function adds seconds to the first run.
  constexpr unsigned mostInstructions = 12'000;
  if (function.hasOptSize() || function.hasOptNone() || function.isVarArg() ||
      function.getInstructionCount() > mostInstructions)
    return false;
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> backward;
  FindFunctionBackedges(function, backward);
  return !backward.empty();
}

/// `modes` are loads at the function's start.
void addCopyForFirstModes(Function &function, ArrayRef<LoadInst *> modes) {
  static_assert(rnd_floor == 0);
  ValueToValueMapTy copies;
  Function *copy = makeCopy(function, copies);

  BasicBlock *entry = &function.getEntryBlock();
  LLVMContext &context = function.getContext();
  IRBuilder<> builder(BasicBlock::Create(context, "", &function, entry));
  for (Instruction &instruction : make_early_inc_range(*entry))
    if (auto *local = dyn_cast<AllocaInst>(&instruction);
        local && isa<Constant>(local->getArraySize()))
      local->moveBefore(*builder.GetInsertBlock(), builder.GetInsertPoint());
  Value *any = builder.getInt32(0);
  for (LoadInst *mode : modes) {
    copies[mode]->replaceAllUsesWith(builder.getInt32(0));
    any = builder.CreateOr(builder.Insert(mode->clone()), any);
  }
  BasicBlock *shortcut = BasicBlock::Create(context, "", &function);
  builder.CreateCondBr(builder.CreateIsNull(any), shortcut, entry);
  builder.SetInsertPoint(shortcut);
  returnFromCopy(builder, *copy);
}

constexpr unsigned blockBytes = 16;

/// The one or two blocks of the first operand that the shuffle reads, if each
/// of them reaches each block of the result.
SmallVector<int, 2> repeatedBlocks(const ShuffleVectorInst &shuffle,
                                   int lanes) {
  ArrayRef<int> mask = shuffle.getShuffleMask();
  if (mask.size() <= static_cast<size_t>(lanes) || mask.size() % lanes != 0)
    return {};
  SmallSetVector<int, 2> first;
  for (size_t start = 0; start < mask.size(); start += lanes) {
    SmallSetVector<int, 2> blocks;
    for (int from : mask.slice(start, lanes))
      if (from >= 0)
        blocks.insert(from / lanes);
    if (start == 0)
      first = blocks;
    if (blocks != first || blocks.size() > 2)
      return {};
  }
  return first.takeVector();
}

class BlockLoader {
public:
  /// Null if the shuffle is best left as it is.
  Value *replacementOf(ShuffleVectorInst &shuffle) {
    Value *source = shuffle.getOperand(0);
    auto *type = cast<FixedVectorType>(source->getType());
    if (auto *cast = dyn_cast<BitCastInst>(source))
      source = cast->getOperand(0);
    auto *load = dyn_cast<LoadInst>(source);
    unsigned bits = type->getScalarSizeInBits();
    if (!load || !load->isSimple() || !is_contained({8U, 16U, 32U}, bits))
      return nullptr;
    int lanes = static_cast<int>(blockBytes * 8 / bits);
    int wholeBlocks = static_cast<int>(type->getNumElements()) / lanes;
    SmallVector<int, 2> blocks = repeatedBlocks(shuffle, lanes);
    if (blocks.empty() || *max_element(blocks) >= wholeBlocks)
      return nullptr;

    SmallVector<int> mask(shuffle.getShuffleMask());
    int size = static_cast<int>(mask.size());
    for (int i = 0; i < size; ++i)
      if (mask[i] >= 0)
        mask[i] = (mask[i] / lanes == blocks.front() ? 0 : size) +
                  i / lanes * lanes + mask[i] % lanes;
    IRBuilder<> builder(&shuffle);
    auto repeated = [&](int block) {
      SmallVector<int> halves;
      for (int i = 0; i < size / lanes; ++i)
        append_values(halves, 0, 1);
      return builder.CreateBitCast(
          builder.CreateShuffleVector(blockOf(*load, block), halves),
          shuffle.getType());
    };
    Value *front = repeated(blocks.front());
    return builder.CreateShuffleVector(front, repeated(blocks.back()), mask);
  }

private:
  Value *blockOf(LoadInst &load, int block) {
    Value *&loaded = known[{&load, block}];
    if (loaded)
      return loaded;
    IRBuilder<> builder(&load);
    auto *type = FixedVectorType::get(builder.getInt64Ty(), 2);
    loaded = builder.CreateAlignedLoad(
        type, builder.CreateConstGEP1_32(type, load.getPointerOperand(), block),
        Align(1));
    return loaded;
  }

  std::map<std::pair<LoadInst *, int>, Value *> known;
};

} // namespace

void specializeModes(Module &module) {
  GlobalVariable *core = module.getNamedGlobal("tileproofCore");
  if (!core)
    return;
  std::array registers = {
      ModeRegister(*core, offsetof(TileproofCore, rounding)),
      ModeRegister(*core, offsetof(TileproofCore, saturation))};
  std::vector<std::pair<Function *, SmallVector<LoadInst *>>> worthCopying;
  for (Function &function : module) {
    SmallVector<LoadInst *> modes;
    for (const ModeRegister &each : registers)
      if (LoadInst *mode = each.promote(function))
        modes.push_back(mode);
    if (!modes.empty() && isWorthCopying(function))
      worthCopying.emplace_back(&function, modes);
  }
  for (const auto &[function, modes] : worthCopying)
    addCopyForFirstModes(*function, modes);
}

void loadRepeatedBlocks(Module &module) {
  if (!module.getTargetTriple().isX86())
    return;
  BlockLoader loader;
  SmallVector<WeakTrackingVH> replaced;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto *shuffle = dyn_cast<ShuffleVectorInst>(&instruction))
        if (Value *replacement = loader.replacementOf(*shuffle)) {
          shuffle->replaceAllUsesWith(replacement);
          replaced.emplace_back(shuffle);
        }
  RecursivelyDeleteTriviallyDeadInstructions(replaced);
}

} // namespace tileproof
