#include "Exec/Kernel/BFloatClass.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace tileproof {
namespace {

constexpr uint64_t bfloatBytes = 2;

/// What follows the namespace in the mangled name of one of the header's
/// functions; empty for any other.
StringRef nameInHeader(const Function *function) {
  StringRef name = function ? function->getName() : "";
  if (!name.consume_front("_ZN"))
    return "";
  name = name.ltrim("VK");
  return name.consume_front("9tileproof") ? name : "";
}

bool callsMark(const Value *value, StringRef mark) {
  const auto *call = dyn_cast<CallInst>(value);
  return call && nameInHeader(call->getCalledFunction())
                     .ltrim("0123456789")
                     .starts_with(mark);
}

/// Makes each object of the class a plain number.
void unwrapObjects(Function &function, StructType *wrapper) {
  Type *number = wrapper->getElementType(0);
  for (Instruction &each : make_early_inc_range(instructions(function))) {
    if (auto *local = dyn_cast<AllocaInst>(&each);
        local && local->getAllocatedType() == wrapper) {
      local->setAllocatedType(number);
    } else if (auto *member = dyn_cast<GetElementPtrInst>(&each);
               member && member->getSourceElementType() == wrapper &&
               member->hasAllZeroIndices()) {
      member->replaceAllUsesWith(member->getPointerOperand());
      member->eraseFromParent();
    }
  }
}

/// One variable may hold the address of another, so this takes several rounds.
void promoteAll(Function &function, SmallVector<AllocaInst *> locals) {
  if (locals.empty())
    return;
  DominatorTree dominators(function);
  while (true) {
    auto *ready = partition(locals, std::not_fn(isAllocaPromotable));
    if (ready == locals.end())
      return;
    PromoteMemToReg({ready, locals.end()}, dominators);
    locals.erase(ready, locals.end());
  }
}

void inlineOperators(Function &function) {
  SmallVector<CallBase *> calls;
  for (Instruction &each : instructions(function))
    if (auto *call = dyn_cast<CallBase>(&each))
      calls.push_back(call);
  SmallVector<AllocaInst *> locals;
  while (!calls.empty()) {
    CallBase *call = calls.pop_back_val();
    if (nameInHeader(call->getCalledFunction()).empty())
      continue;
    InlineFunctionInfo added;
    if (!InlineFunction(*call, added, /*MergeAttributes=*/false, nullptr,
                        /*InsertLifetime=*/false)
             .isSuccess())
      continue;
    append_range(calls, added.InlinedCallSites);
    append_range(locals, added.StaticAllocas);
  }
  promoteAll(function, locals);
}

/// An operator's result reaches the next operator through a temporary.
void forwardResults(Function &function) {
  SmallSetVector<AllocaInst *, 8> temporaries;
  for (Instruction &each : instructions(function))
    if (callsMark(&each, "unrounded_mark"))
      if (auto *load = dyn_cast<LoadInst>(each.getOperand(0)))
        if (auto *local = dyn_cast<AllocaInst>(load->getPointerOperand()))
          temporaries.insert(local);
  promoteAll(function, to_vector(temporaries));
  for (Instruction &each : make_early_inc_range(instructions(function)))
    if (callsMark(&each, "unrounded_mark") &&
        callsMark(each.getOperand(0), "result_mark")) {
      each.replaceAllUsesWith(
          cast<CallInst>(each.getOperand(0))->getArgOperand(0));
      each.eraseFromParent();
    }
}

void lowerMarks(Function &function) {
  for (Instruction &each : make_early_inc_range(instructions(function))) {
    bool isCast = callsMark(&each, "cast_mark");
    if (!isCast && !callsMark(&each, "result_mark") &&
        !callsMark(&each, "unrounded_mark"))
      continue;
    Value *from = each.getOperand(0);
    bool isSigned = !isCast || cast<Constant>(each.getOperand(1))->isOneValue();
    if (!each.use_empty())
      each.replaceAllUsesWith(IRBuilder<>(&each).CreateCast(
          CastInst::getCastOpcode(from, isSigned, each.getType(), true), from,
          each.getType()));
    each.eraseFromParent();
  }
}

/// The stores with which clang fills a local array from a list of constants.
/// It reaches each element from the one before.
SmallVector<StoreInst *> constantStoresInto(AllocaInst &array) {
  const DataLayout &layout = array.getDataLayout();
  SmallVector<StoreInst *> stores;
  SmallVector<Value *> addresses = {&array};
  while (!addresses.empty())
    for (User *user : addresses.pop_back_val()->users()) {
      auto *store = dyn_cast<StoreInst>(user);
      if (auto *next = dyn_cast<GetElementPtrInst>(user);
          next && next->hasAllConstantIndices())
        addresses.push_back(next);
      else if (store && isa<ConstantFP>(store->getValueOperand()) &&
               store->getValueOperand()->getType()->isBFloatTy())
        stores.push_back(store);
    }
  auto offsetOf = [&](StoreInst *store) {
    APInt offset(layout.getIndexSizeInBits(0), 0);
    store->getPointerOperand()->stripAndAccumulateConstantOffsets(
        layout, offset, /*AllowNonInbounds=*/true);
    return offset.getZExtValue();
  };
  std::optional<TypeSize> bytes = array.getAllocationSize(layout);
  if (!bytes || *bytes != bfloatBytes * stores.size())
    return {};
  SmallVector<StoreInst *> ordered(stores.size());
  for (StoreInst *store : stores) {
    uint64_t index = offsetOf(store) / bfloatBytes;
    if (index >= ordered.size() || std::exchange(ordered[index], store) ||
        store->getParent() != stores.front()->getParent())
      return {};
  }
  return ordered;
}

/// Later compilers copy such an array from a constant, and one that is only
/// read then takes no room on the stack.
void copyTables(Function &function) {
  for (Instruction &each : function.getEntryBlock()) {
    auto *array = dyn_cast<AllocaInst>(&each);
    if (!array || !array->getAllocatedType()->isArrayTy())
      continue;
    SmallVector<StoreInst *> stores = constantStoresInto(*array);
    if (stores.empty() ||
        !all_of(zip(stores, drop_begin(stores)), [](auto pair) {
          auto [first, second] = pair;
          return first->comesBefore(second) &&
                 std::none_of(std::next(first->getIterator()),
                              second->getIterator(), [](Instruction &between) {
                                return between.mayReadOrWriteMemory();
                              });
        }))
      continue;
    SmallVector<Constant *> values;
    for (StoreInst *store : stores)
      values.push_back(cast<Constant>(store->getValueOperand()));
    Constant *list = ConstantArray::get(
        ArrayType::get(values.front()->getType(), values.size()), values);
    auto *table = new GlobalVariable(list->getType(), /*isConstant=*/true,
                                     GlobalValue::PrivateLinkage, list);
    function.getParent()->insertGlobalVariable(table);
    table->setName("__const.table");
    table->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    table->setAlignment(array->getAlign());
    IRBuilder<>(stores.back())
        .CreateMemCpy(array, array->getAlign(), table, array->getAlign(),
                      bfloatBytes * values.size());
    for (StoreInst *store : stores)
      store->eraseFromParent();
  }
}

} // namespace

void lowerBFloatClass(Module &module) {
  StructType *wrapper = StructType::getTypeByName(module.getContext(),
                                                  "struct.tileproof::bfloat16");
  if (!wrapper)
    return;
  for (Function &function : module)
    unwrapObjects(function, wrapper);
  for (Function &function : module)
    if (!function.isDeclaration() && nameInHeader(&function).empty()) {
      inlineOperators(function);
      forwardResults(function);
      lowerMarks(function);
      copyTables(function);
    }
  SmallVector<Function *> inlined;
  for (Function &function : module)
    if (!nameInHeader(&function).empty()) {
      function.deleteBody();
      function.setComdat(nullptr);
      inlined.push_back(&function);
    }
  for (Function *function : inlined)
    if (function->use_empty())
      function->eraseFromParent();
}

} // namespace tileproof
