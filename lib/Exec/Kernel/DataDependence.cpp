#include "Exec/Kernel/DataDependence.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

namespace tileproof {
namespace {

llvm::SmallVector<const llvm::Value *> objectsAt(const llvm::Value *pointer) {
  llvm::SmallVector<const llvm::Value *> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  return objects;
}

} // namespace

DataDependence::DataDependence(const llvm::Function &function,
                               const llvm::PostDominatorTree &tree,
                               llvm::ArrayRef<const llvm::Argument *> data)
    : tree(tree), values(data.begin(), data.end()) {
  for (const llvm::Instruction &instruction : function.getEntryBlock())
    if (llvm::isa<llvm::AllocaInst>(instruction) &&
        llvm::PointerMayBeCaptured(&instruction, /*ReturnCaptures=*/true))
      variables.insert(&instruction);
  llvm::ReversePostOrderTraversal<const llvm::Function *> order(&function);
  auto found = [&] { return values.size() + blocks.size() + variables.size(); };
  size_t before = 0;
  do {
    before = found();
    for (const llvm::BasicBlock *block : order)
      for (const llvm::Instruction &instruction : *block)
        visit(instruction);
  } while (found() != before);
}

bool DataDependence::holdsData(const llvm::Value *pointer) const {
  return llvm::any_of(objectsAt(pointer), [&](const llvm::Value *object) {
    if (const auto *global = llvm::dyn_cast<llvm::GlobalVariable>(object))
      return !global->isConstant();
    return !llvm::isa<llvm::AllocaInst>(object) || variables.contains(object);
  });
}

void DataDependence::fill(const llvm::Value *pointer) {
  variables.insert_range(objectsAt(pointer));
}

void DataDependence::branch(const llvm::BasicBlock &block) {
  const llvm::DomTreeNode *parent = tree.getNode(&block)->getIDom();
  const llvm::BasicBlock *join = parent ? parent->getBlock() : nullptr;
  llvm::SetVector<const llvm::BasicBlock *> region;
  region.insert_range(llvm::successors(&block));
  for (size_t i = 0; i < region.size(); ++i)
    if (region[i] != join) {
      blocks.insert(region[i]);
      region.insert_range(llvm::successors(region[i]));
    }
  if (join)
    for (const llvm::PHINode &choice : join->phis())
      if (!choice.hasConstantValue())
        values.insert(&choice);
}

void DataDependence::visit(const llvm::Instruction &instruction) {
  if (values.contains(&instruction) || instruction.isLifetimeStartOrEnd())
    return;
  bool depends = runsByData(instruction.getParent()) ||
                 llvm::any_of(instruction.operand_values(),
                              [&](const llvm::Value *operand) {
                                return dependsOnData(operand);
                              });
  if (const auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    depends |= holdsData(load->getPointerOperand());
  } else if (const auto *copy =
                 llvm::dyn_cast<llvm::MemTransferInst>(&instruction)) {
    depends |= holdsData(copy->getSource());
  } else if (!llvm::isa<llvm::StoreInst, llvm::MemSetInst>(instruction)) {
    depends |= instruction.mayReadFromMemory();
  }
  if (!depends)
    return;
  values.insert(&instruction);
  if (instruction.isTerminator() && instruction.getNumSuccessors() > 1)
    branch(*instruction.getParent());
  else if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
    fill(store->getPointerOperand());
  else if (const auto *set = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction))
    fill(set->getDest());
  else if (instruction.mayWriteToMemory())
    for (const llvm::Value *operand : instruction.operand_values())
      if (operand->getType()->isPointerTy())
        fill(operand);
}

} // namespace tileproof
