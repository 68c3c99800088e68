// Fits what clang made for an ordinary program to the way that cores run it.

#include "Exec/Kernel/CoreModule.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

#include <map>

namespace tileproof {
namespace {

/// C callers extend a `char` or a `short` to a whole register, and clang's
/// callees rely on it. MLIR's integers have no sign, so its callers cannot.
void dropArgumentExtension(llvm::Module &module) {
  for (llvm::Function &function : module) {
    if (function.isDeclaration() || function.hasLocalLinkage())
      continue;
    for (llvm::Argument &argument : function.args()) {
      argument.removeAttr(llvm::Attribute::SExt);
      argument.removeAttr(llvm::Attribute::ZExt);
    }
  }
}

/// A core is one thread of control with its own copy of every global, whichever
/// of the host's threads it is on at the moment.
void dropThreadLocality(llvm::Module &module) {
  for (llvm::Function &function : module) {
    if (function.getIntrinsicID() != llvm::Intrinsic::threadlocal_address)
      continue;
    for (llvm::User *user : llvm::make_early_inc_range(function.users())) {
      auto *call = llvm::cast<llvm::CallInst>(user);
      call->replaceAllUsesWith(call->getArgOperand(0));
      call->eraseFromParent();
    }
  }
  for (llvm::GlobalValue &global : module.global_values())
    global.setThreadLocal(false);
}

/// The host's aligned moves would crash where the hardware goes on silently,
/// and also on a buffer that only tileproof's own choice of address misaligns.
void dropAlignment(llvm::Function &function) {
  for (llvm::Argument &argument : function.args())
    if (!argument.hasByValAttr())
      argument.removeAttr(llvm::Attribute::Alignment);
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    if (instruction.isAtomic())
      continue;
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
      llvm::setLoadStoreAlignment(&instruction, llvm::Align(1));
    else if (auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
      for (unsigned i = 0; i < call->arg_size(); ++i)
        call->removeParamAttr(i, llvm::Attribute::Alignment);
  }
}

void gatherConstructors(llvm::Module &module, llvm::StringRef initializer) {
  // By priority, and then in the module's order.
  std::multimap<uint64_t, llvm::Constant *> constructors;
  if (llvm::GlobalVariable *list = module.getNamedGlobal("llvm.global_ctors")) {
    for (llvm::Value *operand : list->getInitializer()->operand_values()) {
      auto *entry = llvm::cast<llvm::Constant>(operand);
      constructors.emplace(
          entry->getAggregateElement(0U)->getUniqueInteger().getZExtValue(),
          entry->getAggregateElement(1));
    }
    list->eraseFromParent();
  }
  if (llvm::GlobalVariable *list = module.getNamedGlobal("llvm.global_dtors"))
    list->eraseFromParent();

  llvm::LLVMContext &context = module.getContext();
  auto *type = llvm::FunctionType::get(llvm::Type::getVoidTy(context), false);
  auto *function = llvm::Function::Create(type, llvm::Function::ExternalLinkage,
                                          initializer, module);
  llvm::IRBuilder<> body(llvm::BasicBlock::Create(context, "", function));
  for (llvm::Constant *constructor : llvm::make_second_range(constructors))
    body.CreateCall(type, constructor);
  body.CreateRetVoid();
}

} // namespace

void wrapIndices(llvm::Module &module, bool everywhere) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      auto *address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
      if (!address)
        continue;
      for (llvm::Use &index : address->indices()) {
        auto *wide = llvm::dyn_cast<llvm::ZExtInst>(index);
        if (!wide || !wide->getSrcTy()->isIntegerTy(32) ||
            !(everywhere || llvm::isa<llvm::SubOperator>(wide->getOperand(0))))
          continue;
        index = llvm::IRBuilder<>(address).CreateSExt(wide->getOperand(0),
                                                      wide->getType());
        address->setNoWrapFlags(
            address->getNoWrapFlags().withoutNoUnsignedWrap());
      }
    }
}

void adaptToCores(llvm::Module &module, llvm::StringRef initializer) {
  dropArgumentExtension(module);
  dropThreadLocality(module);
  for (llvm::Function &function : module)
    dropAlignment(function);
  gatherConstructors(module, initializer);
}

} // namespace tileproof
