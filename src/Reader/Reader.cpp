#include "Reader/Reader.h"

#include "Dialect/Queries.h"
#include "Dialect/Spellings/Upgrade.h"
#include "Dialect/TileOps.h"
#include "Reader/TextLayer.h"
#include "Support/Wording.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace tileproof {

Position positionOf(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  return place ? Position{place.getLine(), place.getColumn()} : Position{};
}

Position positionOf(Operation *op) { return positionOf(op->getLoc()); }

OwningOpRef<ModuleOp> readDesign(MLIRContext &context, const SourceText &source,
                                 Report &report) {
  Rule rule = Rule::Syntax;
  bool faulty = false;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    faulty = true;
    Finding &finding = report.add(rule, positionOf(diagnostic.getLocation()),
                                  diagnostic.str());
    for (Diagnostic &note : diagnostic.getNotes())
      finding.note(positionOf(note.getLocation()), note.str());
  });

  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      prepareText(source.text()),
      ParserConfig(&context, /*verifyAfterParse=*/false), source.name());
  if (!module)
    return nullptr;
  rule = Rule::InvalidOp;
  aie::upgrade(*module);
  if (failed(verify(*module)) || faulty)
    return nullptr;
  for (auto device : module->getOps<aie::DeviceOp>()) {
    if (aie::targetOf(device))
      continue;
    report.add(Rule::NotModelled, positionOf(device),
               cat("the device ", stringifyDeviceName(device.getDevice()),
                   " is not modelled"));
    return nullptr;
  }
  return module;
}

} // namespace tileproof
