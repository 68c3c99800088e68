#include "Fit/Fit.h"

#include "Fit/Checks.h"

#include <set>

namespace tileproof {

std::optional<Design> fitDevice(aie::DeviceOp device,
                                const ElaborationOptions &options,
                                Report &report) {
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

} // namespace tileproof
