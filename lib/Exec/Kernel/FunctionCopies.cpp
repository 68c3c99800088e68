#include "Exec/Kernel/FunctionCopies.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace tileproof {

Function *makeCopy(Function &function, ValueToValueMapTy &copies) {
  Function *copy = CloneFunction(&function, copies);
  copy->setLinkage(GlobalValue::InternalLinkage);
  copy->setComdat(nullptr);
  copy->removeFnAttr(Attribute::AlwaysInline);
  copy->addFnAttr(Attribute::NoInline);
  return copy;
}

Function *makeCopy(Function &function) {
  ValueToValueMapTy unused;
  return makeCopy(function, unused);
}

Value *callCopy(IRBuilder<> &builder, Function &copy,
                ArrayRef<Value *> arguments) {
  CallInst *call = builder.CreateCall(&copy, arguments);
  call->setCallingConv(copy.getCallingConv());
  call->setAttributes(
      copy.getAttributes().removeFnAttributes(copy.getContext()));
  return call->getType()->isVoidTy() ? nullptr : call;
}

void returnFromCopy(IRBuilder<> &builder, Function &copy) {
  Function &function = *builder.GetInsertBlock()->getParent();
  if (DISubprogram *scope = function.getSubprogram())
    builder.SetCurrentDebugLocation(
        DILocation::get(function.getContext(), 0, 0, scope));
  builder.CreateRet(
      callCopy(builder, copy,
               to_vector_of<Value *>(make_pointer_range(function.args()))));
}

} // namespace tileproof
