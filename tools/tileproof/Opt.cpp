#include "Opt.h"

#include "Driver/OptPipeline.h"
#include "FilePlan.h"
#include "Support/Files/OutputFiles.h"
#include "Support/Wording.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/Timing.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;
namespace cl = llvm::cl;

namespace tileproof {
namespace {

struct Options {
  cl::opt<std::string> input{cl::Positional, cl::desc("FILE"), cl::init("-")};
  cl::opt<std::string> output{"o", cl::desc("Where to write the result"),
                              cl::value_desc("FILE"), cl::init("-")};
  cl::opt<bool> strict{
      "strict", cl::desc("Also refuse the ops that only a compiler would")};
  cl::opt<std::string> compiler{
      "compiler", cl::value_desc("YYYY-MM"),
      cl::desc("The mlir-aie whose rules apply; any known one by default")};
  cl::opt<std::string> allocationScheme{
      "alloc-scheme", cl::value_desc("bank-aware|basic-sequential"),
      cl::desc("As for aiecc: how buffers get their addresses")};
  cl::opt<bool> controlOverlay{
      "generate-ctrl-pkt-overlay",
      cl::desc("As for aiecc: route control packets to every tile")};
  cl::opt<bool> packetFifos{
      "packet-sw-objFifos",
      cl::desc("As for aiecc: send all fifos as packets")};
  cl::opt<bool> dynamicFifos{"dynamic-objFifos",
                             cl::desc("As for aiecc: do not unroll for fifos")};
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

static llvm::Expected<bool> process(const Options &options,
                                    DialectRegistry &registry) {
  OptRequest request = {MlirOptMainConfig::createFromCLOptions(),
                        options.strict,
                        options.spelling,
                        {parseCompilerVersion(options.compiler),
                         {options.allocationScheme, options.controlOverlay,
                          options.packetFifos, options.dynamicFifos}}};
  const MlirOptMainConfig &asked = request.config;
  if (asked.shouldShowDialects() || asked.shouldListPasses())
    return succeeded(MlirOptMain(llvm::outs(), nullptr, registry, asked));
  if (!request.compiler.version && options.compiler.getNumOccurrences() > 0)
    return llvm::createStringError("--compiler: " +
                                   explainBadCompilerVersion(options.compiler));
  if (llvm::Error error = checkFlags(request.compiler.flags))
    return error;
  if (asked.shouldEmitBytecode() ||
      OpPrintingFlags().shouldPrintGenericOpForm()) {
    if (options.spelling.getNumOccurrences() > 0 &&
        request.vintage != aie::Vintage::Newest)
      return llvm::createStringError(
          "bytecode and the generic form have only the newest spelling");
    request.vintage.reset();
  }

  llvm::Expected<SourceText> source = SourceText::load(options.input);
  if (!source)
    return source.takeError();
  std::string result;
  llvm::raw_string_ostream stream(result);
  bool passed = runPasses(*source, request, registry, stream, llvm::errs());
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
  registerOpt(registry);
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
