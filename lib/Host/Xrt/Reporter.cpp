#include "Host/Xrt/Reporter.h"

#include "Diagnostics/Render/TextReport.h"
#include "Host/Xrt/CallSite.h"
#include "Support/Wording.h"

#include <cstdio>
#include <fstream>

#include <unistd.h>

namespace tileproof::npu {

void Reporter::tell(const FindingList &findings, const std::string &call) {
  FindingList news;
  std::string site;
  for (const Finding &finding : findings.findings()) {
    if (!told.emplace(finding.rule, finding.severity, finding.at,
                      finding.messageId)
             .second)
      continue;
    Finding &added = news.add(finding);
    if (finding.severity == Severity::Remark)
      continue;
    if (site.empty())
      site = describeCallSite();
    added.note({}, cat(call, " ", site));
  }
  if (findings.verdict() != Verdict::Ok)
    record(findings.verdict() == Verdict::Faulty ? Handover::Result::Faulty
                                                 : Handover::Result::Undecided);
  if (news.findings().empty())
    return;
  // What the program has printed so far comes first.
  std::fflush(stdout);
  printText(llvm::errs(), *pipeline->source, news);
}

void Reporter::finishAndTell(FindingList findings, const std::string &call) {
  pipeline->finish(findings);
  tell(findings, call);
}

void Reporter::record(Handover::Result result) {
  // The command counts these two.
  if (result == Handover::Result::BeginsComparing ||
      result == Handover::Result::EndsComparing ||
      recorded.insert(result).second)
    std::ofstream(resultsPath, std::ios::app) << static_cast<char>(result);
}

void Reporter::giveUp(const std::string &why) {
  std::fflush(nullptr);
  if (!why.empty())
    llvm::errs() << "tileproof: error: " << why << '\n';
  record(Handover::Result::Unusable);
  _exit(2);
}

} // namespace tileproof::npu
