#include "Exec/Abstract/CheckDesign.h"

#include "Analysis/Hazards/RouteHazards.h"
#include "Analysis/Hazards/TraceUnits.h"
#include "Analysis/Search/Sequences.h"
#include "Exec/Abstract/AbstractBackend.h"
#include "Exec/Abstract/DesignWorkload.h"
#include "Exec/Abstract/Meanwhile.h"

namespace tileproof {
namespace {

std::vector<Finding> unsupportedCores(const Design &design) {
  std::vector<Finding> all;
  for (uint32_t number = 0; number <= design.others.size(); ++number)
    for (const CoreOutline &core : design.numbered(number).configuration.cores)
      if (core.unsupported)
        all.push_back(*core.unsupported);
  return all;
}

/// What needs no run, for each configuration.
void checkSetUps(const Design &design, bool hangs, FindingList &report) {
  std::vector<const Sequence *> sequences = design.allSequences();
  bool whole = design.unsupportedInSequence.findings().empty() &&
               llvm::all_of(design.otherSequences, [](auto &other) {
                 return other.unsupported.findings().empty();
               });
  for (uint32_t number = 0; number <= design.others.size(); ++number) {
    const Design &each = design.numbered(number);
    HostActions host(each.configuration, number, sequences);
    for (const Finding &warning : each.warnings.findings())
      report.add(warning);
    findShadowedRules(host, hangs, report);
    findStrayWrites(host, report);
    if (!whole)
      continue;
    if (design.others.empty())
      findUnroutedTcts(host, report);
    findUnroutedTraces(host, report);
    // Elaboration tells of it in the terms of the `aie.trace` ops.
    if (std::ranges::count(each.warnings.findings(), Rule::TraceSilent,
                           &Finding::rule) == 0)
      findUnstartedTraces(host, report);
  }
}

/// Names the first access of a core's own code that is not compared with its
/// buffer's size and with what has been written.
void sayUnfollowed(const std::deque<Scripted> &scripted, FindingList &report) {
  for (const Scripted &each : scripted)
    for (const Script &script : each.scripts)
      for (const CoreAccess &access : script.accesses.exact)
        if (!access.hasExtent && access.bytes != 0 && !access.byKernel) {
          report
              .add(Rule::UnknownControl, access.at,
                   "'check' cannot tell which elements this access uses, so it "
                   "may miss an overrun or an unwritten read; 'run' looks "
                   "further")
              .severity = Severity::Remark;
          return;
        }
}

/// Names the first loop that polls.
void sayPolled(const Design &design, FindingList &report) {
  for (uint32_t number = 0; number <= design.others.size(); ++number)
    for (const CoreOutline &core : design.numbered(number).configuration.cores)
      if (auto poll = std::ranges::find(core.sites, Site::Poll, &Site::kind);
          poll != core.sites.end()) {
        report
            .add(Rule::DataRace, poll->at,
                 "this loop polls memory, which is taken as a way to "
                 "synchronise, so races on that memory are not looked for; "
                 "use a lock to have them checked")
            .severity = Severity::Remark;
        return;
      }
}

} // namespace

Scenario checkDesign(const Design &design, const CheckOptions &options,
                     FindingList &report, bool *hasSeenAll,
                     Meanwhile *meanwhile) {
  std::vector<Finding> ofCores = unsupportedCores(design);
  if (!llvm::all_of(design.unsupported.findings(), [&](const Finding &each) {
        return llvm::is_contained(ofCores, each) ||
               llvm::is_contained(design.unsupportedInSequence.findings(),
                                  each);
      })) {
    for (const Finding &unsupported : design.unsupported.findings())
      report.add(unsupported);
    return {};
  }

  std::deque<Scripted> scripted = scriptAll(design);
  for (const Scripted &each : scripted)
    if (each.slice.cascadeDoubt)
      report.add(*each.slice.cascadeDoubt);
  auto makeBackend = [&] {
    return std::make_unique<AbstractBackend>(scripted);
  };
  DesignWorkload workload(design);
  std::vector<EntrySequence> entries;
  auto add = [&](aie::RuntimeSequenceOp op, const Sequence &sequence,
                 const FindingList &unsupported) {
    entries.push_back({op ? "@" + op.getSymName().str() : "",
                       unsupported,
                       {design.configuration, sequence, op != nullptr,
                        makeBackend, workload}});
  };
  add(design.sequenceOp, design.sequence, design.unsupportedInSequence);
  for (const OtherSequence &other : design.otherSequences)
    add(other.op, other.sequence, other.unsupported);
  FindingList found;
  if (meanwhile) {
    workload.beforeReading = [&] { meanwhile->wait(); };
    meanwhile->begin();
  }
  Scenario scenario = searchSequences(entries, options, found);
  if (meanwhile)
    meanwhile->wait();

  bool hangs = false;
  for (const Finding &finding : found.findings()) {
    RuleClass kind = classOf(finding.rule);
    hangs |=
        finding.severity == Severity::Error &&
        (kind == RuleClass::Deadlock || finding.rule == Rule::StreamUnrouted);
    // A program that is not followed may write memory, or come with data.
    bool unsure = !ofCores.empty() && kind == RuleClass::Uninitialized;
    bool repeats = finding.rule == Rule::NotModelled &&
                   std::ranges::count(ofCores, finding.at, &Finding::at) > 0;
    if (!unsure && !repeats)
      report.add(finding);
  }
  // These count even if no dispatch has come to their cores.
  for (const Finding &unsupported : design.unsupported.findings())
    if (llvm::is_contained(ofCores, unsupported))
      report.add(unsupported);
  checkSetUps(design, hangs, report);
  if (llvm::all_of(report.findings(), [](const Finding &finding) {
        return finding.severity == Severity::Remark;
      })) {
    sayUnfollowed(scripted, report);
    sayPolled(design, report);
  }
  if (hasSeenAll)
    *hasSeenAll = std::ranges::all_of(scripted, &Scripted::hasBeenExact);
  return scenario;
}

} // namespace tileproof
