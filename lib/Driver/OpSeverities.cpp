#include "Driver/OpSeverities.h"

#include "Dialect/IR/OpIds.h"
#include "Support/Wording.h"

using namespace mlir;

namespace tileproof {

static llvm::Error addNames(SeverityMap &severities,
                            SeverityOverride severityOverride,
                            Attribute value) {
  auto list = dyn_cast<ArrayAttr>(value);
  std::string names;
  for (Attribute each : list ? list.getValue() : ArrayRef(value)) {
    auto name = dyn_cast<StringAttr>(each);
    if (!name)
      return llvm::createStringError("expected a string, or a list of strings");
    names += cat(name.getValue(), " ");
  }
  return severities.add(severityOverride, names);
}

static std::optional<SeverityMap> severitiesOf(Operation *op,
                                               FindingList &report) {
  std::optional<SeverityMap> severities;
  for (NamedAttribute attribute : op->getDiscardableAttrs()) {
    StringRef word = attribute.getName();
    if (!word.consume_front("tileproof."))
      continue;
    SeverityOverride severityOverride =
        word == "error" ? SeverityOverride::Error : SeverityOverride::Ignore;
    llvm::Error error =
        word == StringRef(nameOf(severityOverride))
            ? addNames(severities ? *severities : severities.emplace(),
                       severityOverride, attribute.getValue())
            : llvm::createStringError(
                  "expected 'tileproof.ignore' or 'tileproof.error'");
    if (error)
      report.add(
          Rule::UnknownRule, idOf(op),
          cat("tileproof.", word, ": ", llvm::toString(std::move(error))));
  }
  return severities;
}

void addOpSeverities(ModuleOp module, RulePolicy &policy, FindingList &report) {
  // Outer ops come first, so that inner ones win.
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    std::optional<SeverityMap> severities = severitiesOf(op, report);
    if (!severities || !idOf(op))
      return;
    std::vector<OpId> places;
    op->walk([&](Operation *inner) { places.push_back(idOf(inner)); });
    policy.add(places, std::move(*severities));
  });
}

} // namespace tileproof
