#include "CheckCommand.h"

#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/SarifReport.h"
#include "Diagnostics/Render/TextReport.h"
#include "Driver/Answers.h"
#include "Driver/Data/DataJson.h"
#include "Driver/Pipeline.h"
#include "FilePlan.h"
#include "Input.h"
#include "Process.h"
#include "Support/Files/OutputFiles.h"

#include "llvm/Support/BuryPointer.h"

namespace tileproof {
namespace {

FindingList gravest(const FindingList &whole, size_t count) {
  if (whole.findings().size() + whole.silenced().size() <= count)
    return whole;
  FindingList part;
  for (Severity severity :
       {Severity::Error, Severity::Warning, Severity::Remark})
    for (const Finding &finding : whole.findings())
      if (finding.severity == severity && part.findings().size() < count)
        part.add(finding);
  return part;
}

/// Prints each file's results as they come, or all of them at the end.
class CheckPrinter {
public:
  explicit CheckPrinter(const CheckCommand &command) : command(command) {}

  void check(Session &session);
  void fail(const std::string &why);
  ExitStatus finish();

private:
  using enum CheckCommand::Format;

  const CheckCommand &command;
  ExitStatus status = ExitStatus::Ok;
  std::vector<FileReport> reports;
  SarifLog sarif;
};

void CheckPrinter::check(Session &session) {
  if (!session.internal().isVisa())
    useHugePages(session.internal().source->text().size());
  const Choice &choice = command.choice;
  std::optional<Prediction> prediction =
      choice.printsProfile() ? session.profile() : std::nullopt;
  Report report = session.checkAndFix(command.fixSeconds);
  const auto &[source, all] = report.internal();
  status = worse(status, statusOf(all.verdict()));
  FindingList findings = gravest(all, command.mostFindings);
  std::vector<ElementLayout> layouts;
  for (const std::string &name : command.layouts)
    try {
      layouts.push_back(session.layout(name));
    } catch (const UsageError &error) {
      // A fault of the design may be why there is none.
      if (all.verdict() == Verdict::Ok)
        fail(error.what());
      else
        llvm::errs() << "tileproof: warning: " << printable(error.what())
                     << '\n';
    }
  if (command.format == Text) {
    printText(llvm::errs(), *source, findings);
    llvm::outs() << printable(report.file()) << ": "
                 << describeVerdict(findings) << '\n';
    if (prediction)
      llvm::outs() << prediction->text;
    else if (choice.printsProfile())
      llvm::outs() << explainMissingProfile(choice.stopAfter ==
                                                Choice::Stage::All &&
                                            all.verdict() == Verdict::Ok)
                   << '\n';
    for (const ElementLayout &layout : layouts)
      llvm::outs() << layout.text;
    llvm::outs().flush();
  } else if (command.format == Sarif) {
    sarif.add(*source, findings);
  } else {
    reports.push_back({report.file(), std::move(findings)});
    if (!layouts.empty())
      reports.back().results = llvm::json::Object{{"layouts", layouts}};
    if (prediction)
      reports.back().profile =
          llvm::cantFail(llvm::json::parse(prediction->json));
  }
  if (!command.page.empty())
    if (llvm::Error error =
            writeOutputs(textOutput(command.page, session.page(report))))
      fail(llvm::toString(std::move(error)));
}

void CheckPrinter::fail(const std::string &why) {
  sarif.addFailure(why);
  status = complain(why);
}

ExitStatus CheckPrinter::finish() {
  if (command.format == Json)
    printJson(llvm::outs(), reports);
  if (command.format == Sarif)
    std::move(sarif).print(llvm::outs(), command.version);
  return status;
}

} // namespace

ExitStatus CheckCommand::run() const {
  if (!page.empty() && files.size() > 1)
    return complain("--report is for one file at a time");
  if (!layouts.empty() && format == Format::Sarif)
    return complain("SARIF has no place for --layout; choose text or json");
  FilePlan plan;
  for (const std::string &path :
       llvm::concat<const std::string>(files, scripts))
    plan.reads(path);
  plan.reads(choice);
  plan.printsResults();
  plan.writes("--report", page, Contents::Page);
  if (llvm::Error error = plan.check())
    return complain(std::move(error));

  CheckPrinter printer(*this);
  Choice options = choice;
  for (const std::string &path : scripts)
    if (llvm::Expected<SourceText> script = SourceText::load(path))
      options.scripts.push_back({script->name(), script->text().str()});
    else
      printer.fail(llvm::toString(script.takeError()));
  std::unique_ptr<Session> session;
  for (const std::string &file : files) {
    session.reset();
    try {
      session = std::make_unique<Session>(openInput(file, options));
      printer.check(*session);
    } catch (const UsageError &error) {
      printer.fail((session ? session->name() + ": " : "") + error.what());
    }
  }
  // Taking a large design apart costs as much as verifying it.
  llvm::BuryPointer(std::move(session));
  return printer.finish();
}

} // namespace tileproof
