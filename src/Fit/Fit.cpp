#include "Fit/Fit.h"

#include "Dialect/Positions.h"
#include "Dialect/SequenceOps.h"
#include "Fit/Checks.h"

#include <set>

namespace tileproof {

/// A wait for a channel that is not there compiles. It is a fault only of the
/// dispatch that runs it.
static void dropFaultyWaits(aie::DeviceOp device, const Report &all,
                            Report &kept) {
  std::set<Position> waits;
  if (!all.findings().empty())
    device.walk([&](aiex::SyncOp op) { waits.insert(positionOf(op)); });
  for (const Finding &finding : all.findings())
    if (!finding.at || !waits.contains(finding.at))
      kept.add(finding);
}

static std::optional<Design>
fit(aie::DeviceOp device, const ElaborationOptions &options, Report &report) {
  Report ofText;
  countChannels(device, ofText);
  checkFifoUse(device, ofText);
  if (ofText.findings().empty())
    return elaborate(device, options, report);

  // Elaboration may find other faults, but also meets a shortage again at one
  // of its users.
  std::set<std::pair<Rule, Position>> explained;
  for (const Finding &finding : ofText.findings()) {
    report.add(finding);
    for (const Note &note : finding.notes)
      explained.emplace(finding.rule, note.at);
  }
  ElaborationOptions fitOnly = options;
  fitOnly.fitOnly = true;
  Report rest;
  elaborate(device, fitOnly, rest);
  for (const Finding &finding : rest.findings())
    if (!explained.contains({finding.rule, finding.at}))
      report.add(finding);
  return std::nullopt;
}

std::optional<Design> fitDevice(aie::DeviceOp device,
                                const ElaborationOptions &options,
                                Report &report) {
  if (!options.fitOnly)
    return fit(device, options, report);
  Report all;
  std::optional<Design> design = fit(device, options, all);
  dropFaultyWaits(device, all, report);
  return design;
}

} // namespace tileproof
