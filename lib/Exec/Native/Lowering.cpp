#include "Exec/Native/Lowering.h"

#include "Dialect/Reader/Reader.h"
#include "Exec/Kernel/BFloatRounding.h"
#include "Exec/Kernel/NativeCode.h"
#include "Support/Wording.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVMPass.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/Vector/Transforms/Passes.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;

namespace tileproof {
namespace {

LogicalResult lowerToLlvm(ModuleOp module) {
  PassManager passes(module.getContext());
  passes.enableVerifier(false);
  if (module.getContext()->getLoadedDialect("vector")) {
    passes.addNestedPass<func::FuncOp>(vector::createLowerVectorMaskPass());
    passes.addNestedPass<func::FuncOp>(
        vector::createLowerVectorMultiReductionPass());
    passes.addPass(createConvertVectorToSCFPass(
        VectorTransferToSCFOptions().enableFullUnroll()));
    passes.addPass(createConvertVectorToLLVMPass());
  }
  passes.addPass(memref::createExpandStridedMetadataPass());
  passes.addPass(createLowerAffinePass());
  passes.addPass(createSCFToControlFlowPass());
  passes.addPass(arith::createArithExpandOpsPass());
  passes.addPass(createConvertMathToLLVMPass());
  passes.addPass(createConvertMathToLibmPass());
  if (module.getContext()->getLoadedDialect("vector"))
    passes.addPass(createConvertVectorToLLVMPass());
  passes.addPass(createFinalizeMemRefToLLVMConversionPass());
  // As on the chip, a kernel gets a memref as a bare pointer.
  passes.addPass(createConvertFuncToLLVMPass({.useBarePtrCallConv = true}));
  passes.addPass(createArithToLLVMConversionPass());
  passes.addPass(createConvertControlFlowToLLVMPass());
  passes.addPass(createConvertIndexToLLVMPass());
  passes.addPass(createUBToLLVMConversionPass());
  passes.addPass(createReconcileUnrealizedCastsPass());
  return passes.run(module);
}

/// One in a loop that never ends would otherwise grow the stack for ever.
void hoistAllocas(llvm::Function &function) {
  SmallVector<llvm::AllocaInst *> fixed;
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (auto *slot = dyn_cast<llvm::AllocaInst>(&instruction);
        slot && isa<llvm::Constant>(slot->getArraySize()))
      fixed.push_back(slot);
  for (llvm::AllocaInst *slot : fixed)
    slot->moveBefore(function.getEntryBlock().begin());
}

/// A kernel's parameter may be wider than its operand. Every integer travels
/// in a place of 64 bits, so a narrower parameter is as well served.
void widenArguments(llvm::Function &callee) {
  for (llvm::User *user : llvm::make_early_inc_range(callee.users())) {
    auto *call = dyn_cast<llvm::CallInst>(user);
    if (!call || call->getCalledOperand() != &callee)
      continue;
    llvm::IRBuilder<> builder(call);
    SmallVector<llvm::Value *> arguments;
    SmallVector<llvm::Type *> types;
    for (llvm::Value *argument : call->args()) {
      llvm::Type *type = argument->getType();
      if (type->isIntegerTy() && type->getIntegerBitWidth() < 64)
        argument = builder.CreateIntCast(argument, builder.getInt64Ty(),
                                         /*isSigned=*/!type->isIntegerTy(1));
      arguments.push_back(argument);
      types.push_back(argument->getType());
    }
    call->replaceAllUsesWith(builder.CreateCall(
        llvm::FunctionType::get(call->getType(), types, false), &callee,
        arguments));
    call->eraseFromParent();
  }
}

/// LLVM's time grows with the square of a function's size, so a core that is
/// larger than a chip's program memory is not optimised.
void chooseEffort(const llvm::Module &code, llvm::TargetMachine &machine) {
  constexpr size_t mostBlocks = 1000;
  constexpr size_t mostInstructions = 30'000;
  bool large = llvm::any_of(code, [](const llvm::Function &function) {
    return function.size() > mostBlocks ||
           function.getInstructionCount() > mostInstructions;
  });
  machine.setOptLevel(large ? llvm::CodeGenOptLevel::None
                            : llvm::CodeGenOptLevel::Default);
  machine.setFastISel(large);
}

/// Code generation grows faster still with a block's length. So long ones are
/// cut, and the passes that would join them again are turned off.
void cutLongBlocks(llvm::Function &function) {
  constexpr size_t longest = 600;
  SmallVector<llvm::Instruction *> cuts;
  for (llvm::BasicBlock &block : function) {
    size_t length = 0;
    for (llvm::Instruction &instruction : block)
      if (!isa<llvm::PHINode, llvm::AllocaInst>(instruction) &&
          ++length % longest == 0)
        cuts.push_back(&instruction);
  }
  if (cuts.empty())
    return;
  for (llvm::Instruction *cut : llvm::reverse(cuts))
    cut->getParent()->splitBasicBlock(cut);
  function.addFnAttr(llvm::Attribute::OptimizeNone);
  function.addFnAttr(llvm::Attribute::NoInline);
}

} // namespace

std::unique_ptr<llvm::MemoryBuffer> compileCore(ModuleOp module,
                                                llvm::TargetMachine &machine,
                                                FindingList &report) {
  std::optional<Finding> failure;
  auto fail = [&](Location at, const std::string &why) {
    if (!failure)
      failure.emplace(Rule::NotModelled, idOf(at),
                      "this cannot be compiled for the host: " + why);
  };
  MLIRContext &context = *module.getContext();
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      fail(diagnostic.getLocation(), diagnostic.str());
  });
  registerBuiltinDialectTranslation(context);
  registerLLVMDialectTranslation(context);

  if (failed(verify(module)) || failed(lowerToLlvm(module)))
    fail(module.getLoc(), "its lowering failed");
  module.getBodyRegion().walk([&](Operation *op) {
    if (op->getName().getDialectNamespace() != "llvm" &&
        !isa<UnrealizedConversionCastOp>(op))
      fail(op->getLoc(),
           cat("'", op->getName().getStringRef(), "' has no lowering"));
  });
  llvm::LLVMContext llvmContext;
  if (std::unique_ptr<llvm::Module> code =
          failure ? nullptr : translateModuleToLLVMIR(module, llvmContext)) {
    for (llvm::Function &function : *code) {
      hoistAllocas(function);
      // A large frame must not step over the guard of a fiber's stack.
      if (!function.isDeclaration())
        function.addFnAttr("probe-stack", "inline-asm");
      // A kernel may have the name of a function that LLVM thinks it knows.
      if (function.isDeclaration() && !function.isIntrinsic())
        function.addFnAttr(llvm::Attribute::NoBuiltin);
    }
    roundBFloatsByMode(*code);
    chooseEffort(*code, machine);
    optimizeModule(*code, machine);
    for (llvm::Function &function : *code)
      if (function.hasFnAttribute(llvm::Attribute::NoBuiltin))
        widenArguments(function);
    llvm::for_each(*code, cutLongBlocks);
    auto object = emitObject(*code, machine);
    if (object)
      return std::move(*object);
    fail(module.getLoc(), llvm::toString(object.takeError()));
  }
  fail(module.getLoc(), "its translation failed");
  report.add(*failure);
  return nullptr;
}

} // namespace tileproof
