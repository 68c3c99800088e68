#include "CompareCommand.h"

#include "Driver/Answers.h"
#include "Driver/Profile/Comparison.h"
#include "Input.h"
#include "Process.h"

#include "llvm/Support/FormatVariadic.h"

namespace tileproof {
namespace {

/// The setting without its design's name; nothing if it is for another design.
std::optional<std::string> settingFor(const std::string &design,
                                      llvm::StringRef setting,
                                      llvm::ArrayRef<std::string> designs) {
  if (!setting.consume_front(design + "=") &&
      llvm::any_of(designs, [&](const std::string &other) {
        return setting.starts_with(other + "=");
      }))
    return std::nullopt;
  return setting.str();
}

Candidate tryOne(const CompareCommand &command, const std::string &design) {
  LoadOptions load;
  load.kernels = command.kernels;
  load.onLog = [](std::string_view lines) { llvm::errs() << lines; };
  for (auto *settings : {&load.kernels.sources, &load.kernels.flags})
    for (const std::string &each : std::exchange(*settings, {}))
      if (auto own = settingFor(design, each, command.designs))
        settings->push_back(*own);
  SessionOptions choice = command.choice;
  auto &durations = choice.profile.kernelCycles;
  for (const auto &[name, cycles] : std::exchange(durations, {}))
    if (auto own = settingFor(design, name, command.designs);
        own && (*own != name || !durations.contains(name)))
      durations[*own] = cycles;
  PrintsToStandardError kernelPrints;
  return tryDesign(design, openInput(design, choice), std::move(load));
}

} // namespace

ExitStatus CompareCommand::run() const {
  useThreads(0);
  ExitStatus status = ExitStatus::Ok;
  std::vector<Candidate> candidates;
  for (const std::string &design : designs) {
    try {
      candidates.push_back(tryOne(*this, design));
    } catch (const UsageError &error) {
      return complain(design + ": " + error.what());
    }
    const Candidate &last = candidates.back();
    printFindings(last.report);
    status = worse(status, statusOf(last.report.internal().findings.verdict()));
    if (!last.profiled)
      status = worse(status, ExitStatus::Undecided);
  }
  rank(candidates);
  if (printsJson)
    llvm::outs() << llvm::formatv("{0:2}\n", comparisonAsJson(candidates));
  else
    printComparison(llvm::outs(), candidates);
  return status;
}

} // namespace tileproof
