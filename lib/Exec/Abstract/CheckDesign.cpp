#include "Exec/Abstract/CheckDesign.h"

#include "Analysis/Hazards/RouteHazards.h"
#include "Analysis/Search/Sequences.h"
#include "Exec/Abstract/AbstractBackend.h"
#include "Exec/Abstract/DesignWorkload.h"

namespace tileproof {

Scenario checkDesign(const Design &design, const CheckOptions &options,
                     FindingList &report) {
  if (design.unsupported.findings() !=
      design.unsupportedInSequence.findings()) {
    for (const Finding &unsupported : design.unsupported.findings())
      report.add(unsupported);
    return {};
  }
  std::deque<Scripted> scripted = scriptAll(design);
  for (const Scripted &each : scripted) {
    if (each.slice.cascadeDoubt)
      report.add(*each.slice.cascadeDoubt);
    for (const Finding &warning : each.design.warnings.findings())
      report.add(warning);
    findShadowedRules(each.design.configuration, report);
  }
  auto makeBackend = [&] {
    return std::make_unique<AbstractBackend>(scripted);
  };
  DesignWorkload workload(design);
  std::vector<EntrySequence> entries;
  auto add = [&](aie::RuntimeSequenceOp op, const Sequence &sequence,
                 const FindingList &unsupported) {
    if (design.others.empty() && unsupported.findings().empty())
      findUnroutedTcts(design.configuration, sequence, report);
    entries.push_back({op ? "@" + op.getSymName().str() : "",
                       unsupported,
                       {design.configuration, sequence, op != nullptr,
                        makeBackend, workload}});
  };
  add(design.sequenceOp, design.sequence, design.unsupportedInSequence);
  for (const OtherSequence &other : design.otherSequences)
    add(other.op, other.sequence, other.unsupported);
  return searchSequences(entries, options, report);
}

std::optional<WaitGraph> findWaitGraph(const Design &design,
                                       const CheckOptions &options,
                                       const Finding &finding) {
  if (classOf(finding.rule) != RuleClass::Deadlock &&
      finding.rule != Rule::StreamUnrouted)
    return std::nullopt;
  std::deque<Scripted> scripted = scriptAll(design);
  AbstractBackend backend(scripted);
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
