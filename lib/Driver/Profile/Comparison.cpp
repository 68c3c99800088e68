#include "Driver/Profile/Comparison.h"

#include "Analysis/Timing/ProfileReport.h"
#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/TextReport.h"
#include "Driver/Answers.h"
#include "Driver/LoadedDesign.h"
#include "Support/Wording.h"

#include "llvm/Support/FormatVariadic.h"

namespace tileproof {
namespace {

bool isOnlyBound(const Candidate &candidate) {
  return !candidate.profiled->profile.untimedKernels.empty();
}

double microsecondsOf(const Candidate &candidate) {
  return candidate.profiled->figures.throughput.microseconds;
}

std::string whyUntimed(const Candidate &candidate) {
  for (const Report::Finding &finding : candidate.report.findings())
    if (finding.severity == Report::Severity::Error ||
        finding.ruleClass == nameOf(RuleClass::Undecided))
      return cat(finding.message, " [", finding.rule, "]");
  return "it was not followed to its end";
}

using Row = std::array<std::string, 6>;

Row rowOf(const Candidate &candidate, double best) {
  if (!candidate.profiled)
    return {printable(candidate.name),       "-", "-", "-", "-",
            printable(whyUntimed(candidate))};
  const auto &[profile, figures, capture] = *candidate.profiled;
  const char *sign = isOnlyBound(candidate) ? ">= " : "";
  const TileMemory *fullest = figures.fullestTile();
  return {printable(candidate.name),
          llvm::formatv("{0}{1:F1}", sign, microsecondsOf(candidate)),
          best > 0 && !isOnlyBound(candidate)
              ? llvm::formatv("{0:F2}x", microsecondsOf(candidate) / best).str()
              : "-",
          cat(sign, std::llround(profile.cycles)),
          fullest ? cat(fullest->spareBytes, " on ", fullest->tile) : "-",
          printable(cat(figures.slowestPart, " (",
                        std::lround(100 * figures.slowestShare), "%)"))};
}

} // namespace

Candidate tryDesign(std::string name, Session session, LoadOptions options) {
  uint32_t dispatches = session.internal().options.dispatches.value_or(1);
  options.mostDispatches = dispatches;
  options.isTimed = true;
  options.keepsTimeline = false;
  Device device = session.load(std::move(options));
  bool runs = device.state() != Device::State::LacksKernels;
  Candidate candidate = {std::move(name),
                         runs ? device.dispatch(dispatches) : session.check()};
  if (candidate.report.verdict() != Report::Verdict::Ok)
    return candidate;
  if (device.state() == Device::State::Ready)
    candidate.profiled = orThrow(device.internal().profile());
  else if (const Profiled *profiled =
               orThrow(session.internal().profile(/*keepsTimeline=*/false)))
    candidate.profiled = *profiled;
  return candidate;
}

void rank(std::vector<Candidate> &candidates) {
  std::ranges::sort(candidates, {}, [](const Candidate &each) {
    return each.profiled ? std::tuple(isOnlyBound(each) ? 1 : 0,
                                      microsecondsOf(each), each.name)
                         : std::tuple(2, 0.0, each.name);
  });
}

void printComparison(llvm::raw_ostream &out,
                     llvm::ArrayRef<Candidate> candidates) {
  std::vector<Row> rows = {{"Design", "Microseconds", "Ratio", "Cycles",
                            "Least spare bytes", "Bottleneck"}};
  bool hasBounds = false;
  bool hasEstimates = false;
  for (const Candidate &each : candidates) {
    rows.push_back(
        rowOf(each, each.profiled ? microsecondsOf(candidates.front()) : 0));
    hasBounds |= each.profiled && isOnlyBound(each);
    hasEstimates |=
        each.profiled && !each.profiled->figures.estimatedKernels().empty();
  }
  std::array<size_t, std::tuple_size_v<Row>> widths = {};
  for (const Row &row : rows)
    for (auto [width, cell] : llvm::zip(widths, row))
      width = std::max(width, cell.size());
  for (const Row &row : rows) {
    out << llvm::left_justify(row.front(), widths.front());
    for (size_t i = 1; i + 1 < row.size(); ++i)
      out << llvm::right_justify(row[i], widths[i] + 2);
    out << "  " << row.back() << '\n';
  }
  if (hasEstimates)
    out << "The kernels' durations are estimated from their source.\n";
  if (hasBounds)
    out << "A time after >= leaves out kernels; give their sources with "
           "--kernel, or their durations with --kernel-cycles.\n";
}

llvm::json::Value comparisonAsJson(llvm::ArrayRef<Candidate> candidates) {
  llvm::json::Array designs;
  for (const Candidate &each : candidates) {
    llvm::json::Object design{
        {"design", validUtf8(each.name)},
        {"verdict",
         std::string(nameOf(each.report.internal().findings.verdict()))}};
    if (each.profiled)
      design["profile"] =
          profileAsJson(each.profiled->profile, each.profiled->figures);
    else
      design["reason"] = validUtf8(whyUntimed(each));
    designs.push_back(std::move(design));
  }
  return llvm::json::Object{{"designs", std::move(designs)}};
}

} // namespace tileproof
