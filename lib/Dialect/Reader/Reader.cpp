#include "Dialect/Reader/Reader.h"

#include "Dialect/IR/Queries.h"
#include "Dialect/IR/TileOps.h"
#include "Dialect/Reader/Bytecode.h"
#include "Dialect/Reader/OpTable.h"
#include "Dialect/Reader/OtherFiles.h"
#include "Dialect/Reader/ParserCrash.h"
#include "Dialect/Reader/TextLayer.h"
#include "Dialect/Spellings/Upgrade.h"
#include "Dialect/Verify/Diagnostics.h"
#include "Support/Wording.h"

#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace tileproof {

/// Puts what was parsed in a module, unless it is one. Null if there is no op.
static OwningOpRef<ModuleOp> asModule(MLIRContext &context, Block &parsed) {
  if (parsed.empty())
    return nullptr;
  if (auto only = dyn_cast<ModuleOp>(parsed.front());
      only && llvm::hasSingleElement(parsed)) {
    only->remove();
    return only;
  }
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  module->getBody()->getOperations().splice(module->getBody()->end(),
                                            parsed.getOperations());
  return module;
}

static OwningOpRef<ModuleOp> parseText(MLIRContext &context, StringRef text,
                                       FindingList &report,
                                       bool numbered = false) {
  std::optional<std::string> prepared =
      prepareText(text, Locations::Blank, report);
  if (!prepared)
    return nullptr;
  DiagnosticsToReport diagnostics(&context, report, Rule::Syntax);
  Block parsed;
  bool isValid = false;
  guardParser(*prepared, context.getDialectRegistry(), report, [&] {
    isValid = succeeded(
        parseSourceString(*prepared, &parsed,
                          ParserConfig(&context, /*verifyAfterParse=*/false)));
  });
  if (isValid && numbered)
    numberOps(parsed);
  return isValid ? asModule(context, parsed) : nullptr;
}

static OwningOpRef<ModuleOp>
parseBytecode(MLIRContext &context, StringRef bytes, FindingList &report) {
  std::string problem;
  FindingList ofText;
  OwningOpRef<ModuleOp> module;
  if (std::optional<std::string> text =
          bytecodeToText(bytes, Locations::Blank, problem))
    module = parseText(context, *text, ofText, /*numbered=*/true);
  if (!module) {
    if (!ofText.findings().empty())
      problem = ofText.findings().front().message;
    report.add(Rule::Syntax, {},
               cat("this bytecode cannot be read (", problem,
                   "); print it as text with the aie-opt that wrote it"));
  }
  return module;
}

static OwningOpRef<ModuleOp>
parseFile(MLIRContext &context, const SourceText &source, FindingList &report) {
  if (isBytecode(source.text()))
    return parseBytecode(context, source.text(), report);
  FindingList syntax;
  if (OwningOpRef<ModuleOp> module = parseText(context, source.text(), syntax))
    return module;
  if (std::optional<std::string> other = describeOtherFile(source))
    report.add(Rule::Syntax, {}, *other);
  else if (syntax.findings().empty())
    report.add(Rule::Syntax, {},
               "the file is empty; if a script was to write it, check that the "
               "script ran and that it prints its module");
  else
    // What follows the first error is only the parser unwinding.
    report.add(syntax.findings().front());
  return nullptr;
}

/// Where an op's own dictionary has the name; null if it is not near the start.
static const char *findAttribute(const OpTable &table, OpId op,
                                 StringRef name) {
  constexpr size_t mostTokens = 200;
  int depth = 0;
  for (StringRef token : table.tokensOf(op, mostTokens)) {
    depth += nestingOf(token);
    if (depth == 1 && token == name)
      return token.data();
  }
  return nullptr;
}

/// The verifier knows only where an op starts, so the attribute is sought here.
static void offerRenames(const SourceText &source, FindingList &report) {
  OpTable table(source);
  for (Finding &finding : report.takeFindings()) {
    const auto &slip = finding.facts.misspelling;
    if (const char *name =
            slip ? findAttribute(table, finding.at, slip->given) : nullptr) {
      size_t offset = name - source.text().data();
      finding.fix(
          cat("write '", slip->meant, "'"),
          {{source.positionAt(offset),
            source.positionAt(offset + slip->given.size()), slip->meant}});
    }
    report.add(std::move(finding));
  }
}

OwningOpRef<ModuleOp> parseDesign(MLIRContext &context,
                                  const SourceText &source,
                                  const CompilerChoice &compiler,
                                  FindingList &report) {
  aie::compilersOf(&context) = {};
  OwningOpRef<ModuleOp> module = parseFile(context, source, report);
  if (!module)
    return nullptr;
  DiagnosticsToReport diagnostics(&context, report, Rule::InvalidOp,
                                  Rule::OldMeaning);
  aie::upgrade(*module, compiler);
  return module;
}

bool acceptDesign(ModuleOp module, const SourceText &source,
                  Strictness strictness, FindingList &report) {
  bool valid = verifyDesign(module, strictness, report);
  if (!report.findings().empty())
    offerRenames(source, report);
  if (!valid || strictness == Strictness::OwnRules)
    return valid;
  WalkResult devices = module.walk<WalkOrder::PreOrder>([&](aie::DeviceOp op) {
    if (aie::targetOf(op))
      return WalkResult::skip();
    report.add(Rule::NotModelled, idOf(op),
               cat("the device ", stringifyDeviceName(op.getDevice()),
                   " is not modelled"));
    return WalkResult::interrupt();
  });
  return !devices.wasInterrupted();
}

} // namespace tileproof
