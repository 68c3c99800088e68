#include "Driver/OptPipeline.h"

#include "Dialect/IR/OpIds.h"
#include "Dialect/Reader/Bytecode.h"
#include "Dialect/Reader/Context.h"
#include "Dialect/Reader/OtherFiles.h"
#include "Dialect/Reader/ParserCrash.h"
#include "Dialect/Reader/TextLayer.h"
#include "Dialect/Spellings/Downgrade.h"
#include "Dialect/Spellings/Upgrade.h"
#include "Dialect/Verify/Diagnostics.h"
#include "Dialect/Verify/Verify.h"
#include "Transforms/Passes/Passes.h"
#include "Transforms/Scripts/Scripts.h"

#include "Diagnostics/Render/TextReport.h"
#include "Dialect/Reader/IreeWrappers.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace tileproof {
namespace {

/// MLIR's driver parses and prints. All that lies between is this one pass, so
/// that the user's passes see only verified IR of the newest form.
class OptPipeline : public PassWrapper<OptPipeline, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OptPipeline)
  OptPipeline(OpPassManager passes, Strictness strictness,
              CompilerChoice compiler, std::optional<aie::Vintage> vintage)
      : passes(std::move(passes)), strictness(strictness),
        compiler(std::move(compiler)), vintage(vintage) {}

  StringRef getArgument() const override { return "tileproof-opt"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    passes.getDependentDialects(registry);
    aie::registerSpelledDialect(registry);
  }

protected:
  StringRef getName() const override { return "ReadAndRespell"; }
  void runOnOperation() override {
    Operation *root = getOperation();
    if (!read(root) || failed(runPipeline(passes, root)) ||
        (vintage && failed(aie::downgrade(root, *vintage))))
      signalPassFailure();
  }

private:
  bool read(Operation *root);

  OpPassManager passes;
  Strictness strictness;
  CompilerChoice compiler;
  std::optional<aie::Vintage> vintage;
};

} // namespace

bool OptPipeline::read(Operation *root) {
  auto module = dyn_cast<ModuleOp>(root);
  if (!module) {
    root->emitError("the top-level op must be a module");
    return false;
  }
  FindingList report;
  {
    DiagnosticsToReport diagnostics(module.getContext(), report,
                                    Rule::InvalidOp, Rule::OldMeaning);
    aie::upgrade(module, compiler);
  }
  bool valid = verifyDesign(module, strictness, report);
  report.sort();
  emitFindings(report, module);
  return valid;
}

/// The text that MLIR 22 can parse. Nothing, with a message, past a limit.
static std::optional<std::string> textOf(const SourceText &source,
                                         raw_ostream &log) {
  FindingList report;
  std::string problem;
  std::optional<std::string> text =
      isBytecode(source.text())
          ? bytecodeToText(source.text(), Locations::Blank, problem)
          : source.text().str();
  if (text && withoutIreeWrappers(*text).value_or(*text) != *text)
    log << printable(source.name())
        << ": warning: only the devices are read, so IREE's ops and attributes "
           "around them are left out\n";
  if (text)
    text =
        prepareText(*text,
                    OpPrintingFlags().shouldPrintDebugInfo() ? Locations::Keep
                                                             : Locations::Blank,
                    report);
  else
    report.add(Rule::Syntax, {}, "this bytecode cannot be read: " + problem);
  printText(log, source, report);
  return text;
}

void registerOpt(DialectRegistry &registry) {
  registerDesignDialects(registry);
  transform::registerScriptDialects(registry);
  opt::registerValueNames(registry);
  opt::registerPasses();
}

bool runPasses(const SourceText &source, const OptRequest &request,
               DialectRegistry &registry, raw_ostream &result,
               raw_ostream &log) {
  MlirOptMainConfig config = request.config;
  config.verifyOnParsing(false).setPassPipelineSetupFn([&](PassManager &all) {
    PassManager given(all.getContext(), all.getOpAnchorName(),
                      OpPassManager::Nesting::Implicit);
    if (failed(request.config.setupPassPipeline(given)))
      return failure();
    all.addPass(std::make_unique<OptPipeline>(
        given, request.strict ? Strictness::Compilable : Strictness::OwnRules,
        request.compiler, request.vintage));
    return success();
  });

  std::optional<std::string> text = textOf(source, log);
  if (!text)
    return false;
  bool passed = false;
  FindingList crash;
  guardParser(*text, registry, crash, [&] {
    passed = succeeded(MlirOptMain(
        result, llvm::MemoryBuffer::getMemBuffer(*text, source.name()),
        registry, config));
  });
  printText(log, source, crash);
  if (std::optional<std::string> other = passed || isBytecode(source.text())
                                             ? std::nullopt
                                             : describeOtherFile(source))
    log << printable(source.name()) << ": note: " << *other << '\n';
  return passed;
}

} // namespace tileproof
