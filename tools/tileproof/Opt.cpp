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
  cl::opt<std::string> output{
      "o", cl::desc("The file to write (default: standard output)"),
      cl::value_desc("FILE"), cl::init("-")};
  cl::opt<bool> strict{"strict",
                       cl::desc("Also report the ops that mlir-aie would "
                                "refuse only when it compiles them")};
  cl::opt<std::string> compiler{
      "compiler", cl::value_desc("YYYY-MM"),
      cl::desc("Apply the rules of mlir-aie as of the given month")};
  cl::opt<std::string> allocationScheme{
      "alloc-scheme", cl::value_desc("bank-aware|basic-sequential"),
      cl::desc("How buffers get their addresses, as with aiecc (default: "
               "bank-aware)")};
  cl::opt<bool> controlOverlay{
      "generate-ctrl-pkt-overlay",
      cl::desc(
          "Route control packets to every tile, as aiecc does with this flag")};
  cl::opt<bool> packetFifos{
      "packet-sw-objFifos",
      cl::desc(
          "Use packet flows for objectFIFOs, as aiecc does with this flag")};
  cl::opt<bool> dynamicFifos{"dynamic-objFifos",
                             cl::desc("Lower objectFIFOs without unrolling "
                                      "loops, as aiecc does with this flag")};
  cl::opt<aie::Vintage> spelling{
      "spelling", cl::desc("Write the syntax of the given version of mlir-aie"),
      cl::init(aie::Vintage::Merged),
      cl::values(
          clEnumValN(aie::Vintage::Merged, "merged",
                     "Its main branch, as of autumn 2026 (the default)"),
          clEnumValN(aie::Vintage::April2026, "2026-04",
                     "Its main branch, as of April 2026"),
          clEnumValN(aie::Vintage::Newest, "newest",
                     "Also syntax that is only on its unmerged branches"))};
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
  // tileproof's own come first, apart from MLIR's many.
  static cl::OptionCategory own("Conversion options");
  for (cl::Option *option : std::initializer_list<cl::Option *>{
           &options.output, &options.strict, &options.compiler,
           &options.allocationScheme, &options.controlOverlay,
           &options.packetFifos, &options.dynamicFifos, &options.spelling})
    option->addCategory(own);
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
          "Convert a design to another mlir-aie's syntax, or run passes on "
          "it.\n\nIt reads the syntax of any version, and takes the options of "
          "mlir-opt.\nWith no pass, it prints the design in the syntax that "
          "--spelling names.\n",
          &complaints))
    return llvm::createStringError(
        complaint.empty() ? "run 'tileproof opt --help' to see the options"
                          : complaint);
  if (llvm::Error error = checkFiles(options, arguments))
    return error;
  return process(options, registry);
}

} // namespace tileproof
