// Turns LLVM IR into object code for the machine that tileproof runs on.

#include "Exec/Kernel/NativeCode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

#include <array>
#include <mutex>
#include <set>

namespace tileproof {
namespace {

/// The code generator calls these where the processor cannot round to
/// bfloat16, and Debian 12's libgcc lacks them. Both round to nearest, ties to
/// even. A double goes through the float that is rounded to odd, which keeps
/// the second rounding exact.
constexpr llvm::StringLiteral bfloatRounding = R"(
define internal bfloat @__truncsfbf2(float %value) nounwind {
  %bits = bitcast float %value to i32
  %upper = lshr i32 %bits, 16
  %odd = and i32 %upper, 1
  %half = add i32 %odd, u0x7fff
  %sum = add i32 %bits, %half
  %rounded = lshr i32 %sum, 16
  %quiet = or i32 %upper, u0x40
  %isNaN = fcmp uno float %value, %value
  %chosen = select i1 %isNaN, i32 %quiet, i32 %rounded
  %narrow = trunc i32 %chosen to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result
}

define internal bfloat @__truncdfbf2(double %value) nounwind {
  %nearest = fptrunc double %value to float
  %back = fpext float %nearest to double
  %bits = bitcast float %nearest to i32
  %valueBits = bitcast double %value to i64
  %backBits = bitcast double %back to i64
  %grew = icmp ugt i64 %backBits, %valueBits
  %step = zext i1 %grew to i32
  %towardZero = sub i32 %bits, %step
  %odd = or i32 %towardZero, 1
  %inexact = fcmp one double %back, %value
  %chosen = select i1 %inexact, i32 %odd, i32 %bits
  %float = bitcast i32 %chosen to float
  %result = call bfloat @__truncsfbf2(float %float)
  ret bfloat %result
}
)";

/// With gathers and scatters at hand, the vectoriser picks a matrix product's
/// strided loop over its contiguous one. And a product has enough sums under
/// way that VNNI's one instruction beats the two that it replaces.
constexpr std::array x86Tuning = {"+prefer-no-gather", "+prefer-no-scatter",
                                  "+fast-dpwssd"};

bool usesBFloat(const llvm::Module &module) {
  auto isBFloat = [](const llvm::Value *value) {
    return value->getType()->getScalarType()->isBFloatTy();
  };
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (isBFloat(&instruction) ||
          llvm::any_of(instruction.operand_values(), isBFloat))
        return true;
  return false;
}

/// While this lives, it keeps a context's errors and drops its warnings. LLVM
/// would end the program on an error, say in inline assembly.
class Diagnostics {
public:
  explicit Diagnostics(llvm::LLVMContext &context)
      : context(context), usual(context.getDiagnosticHandler()) {
    context.setDiagnosticHandler(std::make_unique<llvm::DiagnosticHandler>());
    context.setDiagnosticHandlerCallBack(keep, &errors);
  }
  ~Diagnostics() { context.setDiagnosticHandler(std::move(usual)); }

  std::string errors;

private:
  static void keep(const llvm::DiagnosticInfo *diagnostic, void *errors) {
    if (diagnostic->getSeverity() != llvm::DS_Error)
      return;
    llvm::raw_string_ostream out(*static_cast<std::string *>(errors));
    llvm::DiagnosticPrinterRawOStream printer(out);
    diagnostic->print(printer);
    out << '\n';
  }

  llvm::LLVMContext &context;
  std::unique_ptr<llvm::DiagnosticHandler> usual;
};

void setTarget(llvm::Module &module, const llvm::TargetMachine &machine) {
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
}

llvm::OptimizationLevel pipelineLevel(llvm::CodeGenOptLevel level) {
  switch (level) {
  case llvm::CodeGenOptLevel::None:
    return llvm::OptimizationLevel::O0;
  case llvm::CodeGenOptLevel::Less:
    return llvm::OptimizationLevel::O1;
  case llvm::CodeGenOptLevel::Default:
    return llvm::OptimizationLevel::O2;
  case llvm::CodeGenOptLevel::Aggressive:
    return llvm::OptimizationLevel::O3;
  }
  llvm_unreachable("every level is listed");
}

} // namespace

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createHostMachine(llvm::CodeGenOptLevel level) {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
    // LLVM's second scheduling for AMD's processors makes a bfloat16 matrix
    // product a third slower.
    if (llvm::cl::Option *option =
            llvm::cl::getRegisteredOptions().lookup("enable-post-misched"))
      option->addOccurrence(0, option->ArgStr, "false");
  });
  auto builder = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (!builder)
    return builder.takeError();
  if (builder->getTargetTriple().isX86())
    builder->addFeatures({x86Tuning.begin(), x86Tuning.end()});
  builder->getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
  return builder->setCodeGenOptLevel(level)
      .setRelocationModel(llvm::Reloc::PIC_)
      .setCodeModel(llvm::CodeModel::Small)
      .createTargetMachine();
}

void adoptFeatures(llvm::Module &module, const llvm::TargetMachine &machine) {
  llvm::StringSet<> known;
  for (const llvm::SubtargetFeatureKV &feature :
       machine.getMCSubtargetInfo()->getAllProcessorFeatures())
    known.insert(feature.Key);
  llvm::StringMap<std::string> adopted;
  for (llvm::Function &function : module) {
    llvm::Attribute listed = function.getFnAttribute("target-features");
    if (!listed.isValid())
      continue;
    auto [entry, isNew] = adopted.try_emplace(listed.getValueAsString());
    if (isNew) {
      llvm::SmallVector<llvm::StringRef> features;
      for (llvm::StringRef feature : llvm::split(entry->getKey(), ','))
        if (known.contains(feature.substr(1)))
          features.push_back(feature);
      if (machine.getTargetTriple().isX86())
        llvm::append_range(features, x86Tuning);
      entry->second = llvm::join(features, ",");
    }
    function.addFnAttr("target-features", entry->second);
  }
}

std::string describeHost() {
  // Asking the processor is slow in a virtual machine.
  static const std::string description = [] {
    std::set<std::string> features;
    for (const auto &feature : llvm::sys::getHostCPUFeatures())
      if (feature.getValue())
        features.insert(feature.getKey().str());
    return llvm::join_items(' ', llvm::sys::getProcessTriple(),
                            llvm::sys::getHostCPUName(),
                            llvm::join(features, ","));
  }();
  return description;
}

void runPasses(
    llvm::Module &module, llvm::TargetMachine &machine,
    llvm::function_ref<llvm::ModulePassManager(llvm::PassBuilder &)> choose) {
  setTarget(module, machine);
  llvm::OptimizationLevel level = pipelineLevel(machine.getOptLevel());
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = tuning.SLPVectorization =
      level.getSpeedupLevel() > 1;

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder passes(&machine, tuning);
  passes.registerModuleAnalyses(modules);
  passes.registerCGSCCAnalyses(callGraph);
  passes.registerFunctionAnalyses(functions);
  passes.registerLoopAnalyses(loops);
  passes.crossRegisterProxies(loops, functions, callGraph, modules);
  // A loop pragma that cannot be obeyed is no news to the user.
  Diagnostics quiet(module.getContext());
  choose(passes).run(module, modules);
}

void optimizeModule(llvm::Module &module, llvm::TargetMachine &machine) {
  runPasses(module, machine, [&](llvm::PassBuilder &passes) {
    return passes.buildPerModuleDefaultPipeline(
        pipelineLevel(machine.getOptLevel()));
  });
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
emitObject(llvm::Module &module, llvm::TargetMachine &machine) {
  setTarget(module, machine);
  llvm::SMDiagnostic clash;
  if (usesBFloat(module) &&
      llvm::parseAssemblyInto({bfloatRounding, ""}, &module, nullptr, clash))
    return llvm::createStringError(clash.getMessage());

  Diagnostics diagnostics(module.getContext());
  auto object = llvm::orc::SimpleCompiler(machine)(module);
  if (diagnostics.errors.empty())
    return object;
  llvm::consumeError(object.takeError());
  return llvm::createStringError(llvm::StringRef(diagnostics.errors).rtrim());
}

} // namespace tileproof
