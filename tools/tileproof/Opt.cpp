#include "Opt.h"

#include "Dialect/IR/Positions.h"
#include "Dialect/Reader/Bytecode.h"
#include "Dialect/Reader/Context.h"
#include "Dialect/Reader/OtherFiles.h"
#include "Dialect/Reader/ParserCrash.h"
#include "Dialect/Reader/TextLayer.h"
#include "Dialect/Spellings/Downgrade.h"
#include "Dialect/Spellings/Upgrade.h"
#include "Dialect/Verify/Diagnostics.h"
#include "Dialect/Verify/Verify.h"
#include "FilePlan.h"
#include "Support/Files/OutputFiles.h"
#include "Support/Wording.h"
#include "Transforms/Passes/Passes.h"
#include "Transforms/Scripts/Scripts.h"

#include "Diagnostics/Render/TextReport.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/Timing.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;
namespace cl = llvm::cl;

namespace tileproof {
namespace {

/// MLIR's driver parses and prints. All that lies between is this one pass, so
/// that the user's passes see only verified IR of the newest form.
class OptPipeline : public PassWrapper<OptPipeline, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OptPipeline)
  OptPipeline(OpPassManager passes, Strictness strictness,
              std::optional<CompilerVersion> compiler,
              std::optional<aie::Vintage> vintage)
      : passes(std::move(passes)), strictness(strictness), compiler(compiler),
        vintage(vintage) {}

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
  std::optional<CompilerVersion> compiler;
  std::optional<aie::Vintage> vintage;
};

struct Options {
  cl::opt<std::string> input{cl::Positional, cl::desc("FILE"), cl::init("-")};
  cl::opt<std::string> output{"o", cl::desc("Where to write the result"),
                              cl::value_desc("FILE"), cl::init("-")};
  cl::opt<bool> strict{
      "strict", cl::desc("Also refuse the ops that only a compiler would")};
  cl::opt<std::string> compiler{
      "compiler", cl::value_desc("YYYY-MM"),
      cl::desc("The mlir-aie whose rules apply; any known one by default")};
  cl::opt<aie::Vintage> spelling{
      "spelling", cl::desc("Which mlir-aie is to read the result"),
      cl::init(aie::Vintage::Merged),
      cl::values(
          clEnumValN(aie::Vintage::Merged, "merged",
                     "What is merged upstream (the default)"),
          clEnumValN(aie::Vintage::April2026, "2026-04", "That of April 2026"),
          clEnumValN(aie::Vintage::Newest, "newest",
                     "Also what is only on upstream's branches"))};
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
static std::optional<std::string> textOf(const SourceText &source) {
  FindingList report;
  std::string problem;
  std::optional<std::string> text = isBytecode(source.text())
                                        ? bytecodeToText(source.text(), problem)
                                        : source.text().str();
  if (text)
    text =
        prepareText(*text,
                    OpPrintingFlags().shouldPrintDebugInfo() ? Locations::Keep
                                                             : Locations::Blank,
                    report);
  else
    report.add(Rule::Syntax, {}, "this bytecode cannot be read: " + problem);
  printText(llvm::errs(), source, report);
  return text;
}

static llvm::Expected<bool> process(const Options &options,
                                    DialectRegistry &registry) {
  MlirOptMainConfig asked = MlirOptMainConfig::createFromCLOptions();
  if (asked.shouldShowDialects() || asked.shouldListPasses())
    return succeeded(MlirOptMain(llvm::outs(), nullptr, registry, asked));

  std::optional<CompilerVersion> compiler =
      parseCompilerVersion(options.compiler);
  if (!compiler && options.compiler.getNumOccurrences() > 0)
    return llvm::createStringError("--compiler: " +
                                   explainBadCompilerVersion(options.compiler));
  std::optional<aie::Vintage> vintage = options.spelling;
  if (asked.shouldEmitBytecode() ||
      OpPrintingFlags().shouldPrintGenericOpForm()) {
    if (options.spelling.getNumOccurrences() > 0 &&
        vintage != aie::Vintage::Newest)
      return llvm::createStringError(
          "bytecode and the generic form have only the newest spelling");
    vintage.reset();
  }
  MlirOptMainConfig config = asked;
  config.verifyOnParsing(false).setPassPipelineSetupFn([&](PassManager &all) {
    PassManager given(all.getContext(), all.getOpAnchorName(),
                      OpPassManager::Nesting::Implicit);
    if (failed(asked.setupPassPipeline(given)))
      return failure();
    all.addPass(std::make_unique<OptPipeline>(
        given, options.strict ? Strictness::Compilable : Strictness::OwnRules,
        compiler, vintage));
    return success();
  });

  llvm::Expected<SourceText> source = SourceText::load(options.input);
  if (!source)
    return source.takeError();
  std::optional<std::string> text = textOf(*source);
  if (!text)
    return false;
  std::string result;
  llvm::raw_string_ostream stream(result);
  bool passed = false;
  FindingList crash;
  guardParser(*text, registry, crash, [&] {
    passed = succeeded(MlirOptMain(
        stream, llvm::MemoryBuffer::getMemBuffer(*text, source->name()),
        registry, config));
  });
  printText(llvm::errs(), *source, crash);
  if (std::optional<std::string> other = passed || isBytecode(source->text())
                                             ? std::nullopt
                                             : describeOtherFile(*source))
    llvm::errs() << printable(source->name()) << ": note: " << *other << '\n';
  if (passed || options.output == "-")
    if (llvm::Error error = writeOutputs(
            {{options.output, [&](raw_ostream &out) { out << result; }}}))
      return error;
  return passed;
}

/// MLIR's options and those of passes name files too, and keep them private.
static llvm::Error checkFiles(const Options &options,
                              ArrayRef<const char *> arguments) {
  FilePlan plan;
  plan.reads(options.input);
  plan.writes(options.output == "-" ? "the result" : "-o", options.output,
              Contents::Design);
  for (size_t i = 0; i < arguments.size(); ++i) {
    StringRef word = arguments[i];
    auto [name, value] = word.ltrim('-').split('=');
    bool isOutput =
        word.starts_with("-") &&
        (name == "o" || name.ends_with("-reproducer") ||
         name.ends_with("-actions-to") || name.ends_with("-output-file")) &&
        name != "run-reproducer" &&
        name != "mlir-pass-pipeline-local-reproducer";
    if (isOutput && !word.contains('=') && i + 1 < arguments.size())
      value = arguments[++i];
    if (isOutput && name != "o" && value != "-")
      plan.writes(cat("--", name), value.str(), Contents::Design);
    SmallVector<StringRef> parts;
    llvm::SplitString(isOutput ? "" : word, parts, " =,{}()@\"'");
    for (StringRef part : parts)
      if (part != "-")
        plan.reads(part.str());
  }
  return plan.check();
}

llvm::Expected<bool> runOpt(ArrayRef<const char *> arguments) {
  // Those that are there already belong to LLVM's code generator.
  for (cl::Option *option : llvm::make_second_range(cl::getRegisteredOptions()))
    if (option->ArgStr != "help" && option->ArgStr != "h")
      option->setHiddenFlag(cl::ReallyHidden);
  static Options options;
  static cl::extrahelp example(
      "\nExample:\n  tileproof opt old.mlir -o new.mlir\n");
  DialectRegistry registry;
  registerDesignDialects(registry);
  transform::registerScriptDialects(registry);
  opt::registerValueNames(registry);
  opt::registerPasses();
  MlirOptMainConfig::registerCLOptions(registry);
  registerAsmPrinterCLOptions();
  registerMLIRContextCLOptions();
  registerPassManagerCLOptions();
  registerDefaultTimingManagerCLOptions();

  SmallVector<const char *> words = {"tileproof opt"};
  llvm::append_range(words, arguments);
  std::string complaint;
  llvm::raw_string_ostream complaints(complaint);
  if (!cl::ParseCommandLineOptions(
          static_cast<int>(words.size()), words.data(),
          "Reads a design of any vintage, runs passes on it, and prints it.\n",
          &complaints))
    return llvm::createStringError(
        complaint.empty() ? "run with --help to see the options" : complaint);
  if (llvm::Error error = checkFiles(options, arguments))
    return error;
  return process(options, registry);
}

} // namespace tileproof
