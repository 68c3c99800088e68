#include "Exec/Abstract/CheckDesign.h"

#include "Analysis/Hazards/RouteHazards.h"
#include "Exec/Abstract/AbstractBackend.h"

namespace tileproof {

Scenario checkDesign(const Design &design, const CheckOptions &options,
                     FindingList &report) {
  for (const Finding &unsupported : design.unsupported.findings())
    report.add(unsupported);
  if (!design.unsupported.findings().empty())
    return {};
  std::deque<Scripted> scripted = scriptAll(design);
  for (const Scripted &each : scripted) {
    if (each.slice.cascadeDoubt)
      report.add(*each.slice.cascadeDoubt);
    for (const Finding &warning : each.design.warnings.findings())
      report.add(warning);
    findShadowedRules(each.design.configuration, report);
  }
  if (design.others.empty())
    findUnroutedTcts(design.configuration, design.sequence, report);
  auto makeBackend = [&](Hazards &hazards) {
    return std::make_unique<AbstractBackend>(scripted, &hazards);
  };
  return searchSchedules({design.configuration, design.sequence,
                          design.sequenceOp != nullptr, makeBackend},
                         options, report);
}

std::optional<WaitGraph> findWaitGraph(const Design &design,
                                       const CheckOptions &options,
                                       const Finding &finding) {
  if (classOf(finding.rule) != RuleClass::Deadlock &&
      finding.rule != Rule::StreamUnrouted)
    return std::nullopt;
  std::deque<Scripted> scripted = scriptAll(design);
  AbstractBackend backend(scripted, /*hazards=*/nullptr);
  Machine machine(backend, {finding.rule == Rule::NeedsStreamBuffering
                                ? StreamBuffering::Least
                                : StreamBuffering::Most});
  options.applyTo(machine.array());
  machine.array().stepLimit = options.steps();
  constexpr uint32_t mostDispatches = 128;
  for (uint32_t n = 0; n < options.dispatches.value_or(mostDispatches); ++n) {
    Array::Outcome outcome = machine.dispatch(design.sequence);
    if (outcome == Array::Outcome::Finished)
      continue;
    if (outcome != Array::Outcome::Hung ||
        machine.array().unfinished().front().at != finding.at)
      break;
    return takeWaitGraph(machine.array(), design.sequence, n);
  }
  return std::nullopt;
}

} // namespace tileproof
