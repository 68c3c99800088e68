#include "Exec/Kernel/DebugInfo.h"

#include "Exec/Kernel/SourceLines.h"

#include "tileproof/core.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace tileproof {

static DICompileUnit *fullUnitOf(const Module &module) {
  for (DICompileUnit *unit : module.debug_compile_units())
    if (unit->getEmissionKind() == DICompileUnit::FullDebug)
      return unit;
  return nullptr;
}

bool describesVariables(const Module &module) {
  return fullUnitOf(module) != nullptr;
}

bool isForStepping(const Module &module) {
  const DICompileUnit *unit = fullUnitOf(module);
  return unit && !unit->isOptimized();
}

void optimizeOnlyLibraries(Module &module, StringRef headers) {
  for (Function &function : module)
    if (function.hasOptNone() && !isOwnFunction(function, headers)) {
      function.removeFnAttr(Attribute::OptimizeNone);
      function.removeFnAttr(Attribute::NoInline);
    }
}

void addCoreVariables(Module &module) {
  DICompileUnit *unit = fullUnitOf(module);
  DIBuilder info(module, /*AllowUnresolved=*/false, unit);
  IRBuilder<> builder(module.getContext());
  Function *setter =
      Function::Create(FunctionType::get(builder.getVoidTy(), false),
                       GlobalValue::InternalLinkage, "", module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", setter));
  Value *core = module.getOrInsertGlobal("tileproofCore", builder.getInt8Ty());
  for (auto [name, offset] :
       {std::pair("tileproof_column", offsetof(TileproofCore, column)),
        std::pair("tileproof_row", offsetof(TileproofCore, row))}) {
    auto *variable = cast<GlobalVariable>(
        module.getOrInsertGlobal(name, builder.getInt32Ty()));
    variable->setInitializer(builder.getInt32(0));
    variable->setLinkage(GlobalValue::InternalLinkage);
    variable->addDebugInfo(info.createGlobalVariableExpression(
        unit, name, "", unit->getFile(), 0,
        info.createBasicType("int", 32, dwarf::DW_ATE_signed),
        /*IsLocalToUnit=*/true));
    builder.CreateStore(
        builder.CreateLoad(
            builder.getInt32Ty(),
            builder.CreateConstGEP1_64(builder.getInt8Ty(), core, offset)),
        variable);
  }
  builder.CreateRetVoid();
  info.finalize();
  appendToGlobalCtors(module, setter, 0);
}

} // namespace tileproof
