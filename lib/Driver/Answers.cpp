#include "Driver/Answers.h"

#include "Analysis/Timing/ProfileReport.h"
#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/TextReport.h"
#include "Driver/Profile/Profiler.h"

namespace tileproof {
namespace {

Report::Finding publish(const Finding &finding) {
  Report::Finding result;
  result.rule = nameOf(finding.rule);
  result.ruleClass = nameOf(classOf(finding.rule));
  if (finding.severity != Severity::Error)
    result.severity = finding.severity == Severity::Warning
                          ? Report::Severity::Warning
                          : Report::Severity::Remark;
  result.at = placeOf(finding.at);
  result.message = finding.message;
  for (const Note &note : finding.notes)
    result.notes.push_back({placeOf(note.at), note.message});
  for (const Fix &fix : finding.fixes) {
    result.fixes.push_back({fix.message, {}});
    for (const Edit &edit : fix.edits)
      result.fixes.back().edits.push_back(
          {placeOf(edit.begin), placeOf(edit.end), edit.text});
  }
  return result;
}

} // namespace

UsageError::~UsageError() = default;

void orThrow(llvm::Error error) {
  if (error)
    throw UsageError(llvm::toString(std::move(error)));
}

Report::Report(ReportContents contents)
    : contents(std::make_shared<ReportContents>(std::move(contents))) {}

const std::string &Report::file() const { return contents->source->name(); }

Report::Verdict Report::verdict() const {
  tileproof::Verdict verdict = contents->findings.verdict();
  if (verdict == tileproof::Verdict::Ok)
    return Verdict::Ok;
  return verdict == tileproof::Verdict::Faulty ? Verdict::Faulty
                                               : Verdict::Undecided;
}

std::vector<Report::Finding> Report::findings() const {
  std::vector<Finding> all;
  llvm::append_range(all,
                     llvm::map_range(contents->findings.findings(), publish));
  return all;
}

std::string Report::text() const {
  std::string text;
  llvm::raw_string_ostream out(text);
  printText(out, *contents->source, contents->findings);
  return text;
}

std::string Report::json() const {
  std::string text;
  llvm::raw_string_ostream out(text);
  printJson(out, FileReport{file(), contents->findings});
  return text;
}

Prediction predictionOf(const Profiled &profiled) {
  Prediction prediction = {profiled.profile.cycles, profiled.figures.bottleneck,
                           "", ""};
  llvm::raw_string_ostream text(prediction.text);
  printProfile(text, profiled.profile, profiled.figures);
  llvm::raw_string_ostream(prediction.json)
      << profileAsJson(profiled.profile, profiled.figures);
  return prediction;
}

} // namespace tileproof
