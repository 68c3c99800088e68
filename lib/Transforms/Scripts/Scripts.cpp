#include "Transforms/Scripts/Scripts.h"

#include "Dialect/IR/OpIds.h"
#include "Dialect/IR/TileOps.h"
#include "Dialect/Reader/ParserCrash.h"
#include "Dialect/Reader/TextLayer.h"
#include "Dialect/Verify/Diagnostics.h"
#include "Support/Wording.h"
#include "Transforms/Scripts/Extension.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using mlir::transform::NamedSequenceOp;
using mlir::transform::TransformState;

namespace tileproof::transform {
namespace {

/// Turns what a script's run emits into findings about the design.
class Listener {
public:
  Listener(const SourceText &script, OpId whole, FindingList &report)
      : script(script), whole(whole), report(report) {}

  void hear(Diagnostic &diagnostic);

  /// Null outside the run.
  TransformState *state = nullptr;
  bool heard = false;

private:
  bool inScript(Location location) const;
  OpId subjectOf(Diagnostic &diagnostic) const;

  const SourceText &script;
  OpId whole;
  FindingList &report;
};

/// Refuses a script that would be too deep or too long with each sequence
/// written out where it is named. MLIR's interpreter has no limits of its own.
class Expansion {
public:
  LogicalResult visit(Operation *op, uint32_t depth);

private:
  static constexpr uint64_t mostOps = 1'000'000;

  /// What an op has come to the last time that it was written out.
  struct Visit {
    uint32_t depth;
    uint64_t ops;
  };

  SymbolTableCollection symbols;
  uint64_t ops = 0;
  DenseMap<Operation *, Visit> visits;
};

} // namespace

LogicalResult Expansion::visit(Operation *op, uint32_t depth) {
  if (depth > maxNesting)
    return op->emitError(cat("its sequences run themselves, or nest more than ",
                             maxNesting, " deep"));
  // Only where a limit may be passed is there more to learn than the count.
  if (auto last = visits.find(op); last != visits.end() &&
                                   depth <= last->second.depth &&
                                   ops + last->second.ops <= mostOps) {
    ops += last->second.ops;
    return success();
  }
  uint64_t before = ops;
  if (++ops > mostOps)
    return op->emitError(cat("its sequences come to more than ", mostOps,
                             " ops, which is the limit"));
  SmallVector<Operation *> inner;
  op->getAttrDictionary().walk([&](SymbolRefAttr name) {
    if (auto named = symbols.lookupNearestSymbolFrom<NamedSequenceOp>(op, name))
      inner.push_back(named);
  });
  for (Region &region : op->getRegions())
    llvm::append_range(inner, llvm::make_pointer_range(region.getOps()));
  for (Operation *each : inner)
    if (failed(visit(each, depth + 1)))
      return failure();
  visits[op] = {std::max(depth, visits.lookup(op).depth), ops - before};
  return success();
}

/// The design's own locations have no name.
constexpr StringRef scriptName = "script";

static Note noteInScript(const SourceText &script, OpId at,
                         const std::string &message) {
  return {{},
          cat(script.name(), ":", at.start().line, ":", at.start().column, ": ",
              message)};
}

bool Listener::inScript(Location location) const {
  auto place = location->findInstanceOf<FileLineColLoc>();
  return place && place.getFilename() == scriptName;
}

/// MLIR puts most failures at the script's op, and the payload in a note.
OpId Listener::subjectOf(Diagnostic &diagnostic) const {
  if (!inScript(diagnostic.getLocation()))
    return idOf(diagnostic.getLocation());
  auto *measured = state ? state->getExtension<Measured>() : nullptr;
  for (Diagnostic &note : diagnostic.getNotes()) {
    if (!inScript(note.getLocation()))
      return idOf(note.getLocation());
    // A comparison names the parameter, and which of its values failed.
    std::string text = note.str();
    StringRef rest = StringRef(text).split("value # ").second;
    size_t number = 0;
    if (!measured || rest.consumeInteger(10, number))
      continue;
    SmallVector<Location> subjects =
        measured->subjects.lookup(note.getLocation());
    if (number < subjects.size())
      return idOf(subjects[number]);
  }
  return whole;
}

void Listener::hear(Diagnostic &diagnostic) {
  heard = true;
  Finding finding(isUndecided(diagnostic) ? Rule::RuleUndecided
                                          : Rule::RuleBroken,
                  subjectOf(diagnostic), messageOf(diagnostic));
  if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
    finding.severity = diagnostic.getSeverity() == DiagnosticSeverity::Warning
                           ? Severity::Warning
                           : Severity::Remark;
  if (inScript(diagnostic.getLocation()))
    finding.notes.push_back(noteInScript(script, idOf(diagnostic.getLocation()),
                                         "the rule is here"));
  for (Diagnostic &note : diagnostic.getNotes()) {
    OpId at = idOf(note.getLocation());
    if (inScript(note.getLocation()))
      finding.notes.push_back(noteInScript(script, at, messageOf(note)));
    else if (at != finding.at || !inScript(diagnostic.getLocation()))
      finding.note(at, messageOf(note));
  }
  report.add(std::move(finding));
}

static NamedSequenceOp entryOf(ModuleOp script) {
  NamedSequenceOp entry;
  script.walk([&](NamedSequenceOp each) {
    if (!entry && !each.isExternal() && each.getSymName() == "__transform_main")
      entry = each;
  });
  return entry;
}

static OwningOpRef<ModuleOp> readScript(MLIRContext &context,
                                        const SourceText &script,
                                        FindingList &report) {
  FindingList faults;
  OwningOpRef<ModuleOp> module;
  if (auto text = prepareText(script.text(), Locations::Blank, faults)) {
    DiagnosticsToReport diagnostics(&context, faults, Rule::Syntax);
    guardParser(*text, context.getDialectRegistry(), faults, [&] {
      module = parseSourceString<ModuleOp>(*text, &context, scriptName);
    });
    if (module && failed(Expansion().visit(*module, 0)))
      module = nullptr;
  }
  NamedSequenceOp entry = module ? entryOf(*module) : nullptr;
  if (entry && entry.getNumArguments() == 1 &&
      isa<mlir::transform::TransformHandleTypeInterface>(
          entry.getArgument(0).getType()))
    return module;
  if (module)
    faults.add(Rule::Syntax, entry ? idOf(entry) : Position{1, 1},
               "it needs a transform.named_sequence @__transform_main, whose "
               "one argument is a handle of the design");
  for (const Finding &fault : ArrayRef(faults.findings()).take_front()) {
    Finding &finding = report.add(
        Rule::ScriptInvalid, {},
        cat("the script ", script.name(), " is not valid: ", fault.message));
    finding.notes.push_back(
        noteInScript(script, fault.at, "the fault is here"));
    for (const Note &note : fault.notes)
      finding.notes.push_back(noteInScript(script, note.at, note.message));
  }
  return nullptr;
}

static void applyScript(const SourceText &script, NamedSequenceOp entry,
                        ModuleOp design, FindingList &report) {
  auto devices = design.getOps<aie::DeviceOp>();
  Listener listener(script,
                    llvm::hasSingleElement(devices) ? idOf(*devices.begin())
                                                    : idOf(design),
                    report);
  ScopedDiagnosticHandler handler(
      design.getContext(), [&](Diagnostic &each) { listener.hear(each); });
  // It would write into the report, on standard output.
  entry->getParentOp()->walk([](mlir::transform::PrintOp print) {
    print.emitRemark(
        "transform.print is left out here; it works in 'tileproof opt'");
    print.erase();
  });
  listener.heard = false;
  OwningOpRef<ModuleOp> copy = design.clone();
  LogicalResult result = mlir::transform::applyTransforms(
      *copy, entry, {}, {}, /*enforceToplevelTransformOp=*/false,
      [&](TransformState &state) { listener.state = &state; });
  listener.state = nullptr;
  if (failed(result) && !listener.heard)
    entry.emitError("the script failed without saying why");
}

void runScript(const SourceText &script, MLIRContext &context, ModuleOp design,
               FindingList &report) {
  DialectRegistry registry;
  registerScriptDialects(registry);
  context.appendDialectRegistry(registry);
  if (OwningOpRef<ModuleOp> code = readScript(context, script, report);
      code && design)
    applyScript(script, entryOf(*code), design, report);
}

} // namespace tileproof::transform
