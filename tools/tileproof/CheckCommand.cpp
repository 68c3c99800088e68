#include "CheckCommand.h"

#include "Analysis/Hangs/Instructions.h"
#include "Analysis/Timing/ProfileReport.h"
#include "Devices.h"
#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/SarifReport.h"
#include "Diagnostics/Render/TextReport.h"
#include "Dialect/Reader/Reader.h"
#include "Driver/Fixes/Fixes.h"
#include "Elaborate/Design.h"
#include "Exec/Abstract/CheckDesign.h"
#include "FilePlan.h"
#include "Input.h"
#include "OpSeverities.h"
#include "Process.h"
#include "Profiler.h"
#include "ReportPage.h"
#include "Transforms/Scripts/Scripts.h"
#include "Visa/Check.h"

#include "llvm/Support/BuryPointer.h"

using namespace mlir;

namespace tileproof {
namespace {

llvm::Error checkModule(const CheckCommand &command, ModuleOp module,
                        FindingList &report,
                        std::optional<Profiled> &profiled) {
  auto chosen = chooseDevices(module, command.choice, Following::EveryEntry);
  if (!chosen)
    return chosen.takeError();
  bool whole = command.stopAfter == CheckCommand::Stage::All;
  // Every device must fit, whichever of them is followed.
  SmallVector<aie::DeviceOp> all;
  module.walk<WalkOrder::PreOrder>([&](aie::DeviceOp device) {
    all.push_back(device);
    return WalkResult::skip();
  });
  auto isMain = [](aie::DeviceOp each) { return each.getSymName() == "main"; };
  bool hasMain = llvm::any_of(*chosen, isMain);
  for (aie::DeviceOp device : all) {
    ElaborationOptions options = elaborationOptions(command.choice);
    options.fitOnly = !whole || !llvm::is_contained(*chosen, device);
    options.everySequence = !options.sequenceIsReplaced;
    std::optional<Design> design = elaborate(device, options, report);
    if (!design || options.fitOnly)
      continue;
    if (llvm::Error error = replaceSequence(*design, command.choice))
      return error;
    Scenario scenario =
        checkDesign(*design, checkOptions(command.choice), report);
    if (command.choice.profile.isPrinted() && !profiled &&
        (!hasMain || isMain(device))) {
      auto profiler =
          Profiler::create(*design, command.choice, options, scenario);
      if (!profiler)
        return profiler.takeError();
      profiled = profiler->predict();
    }
    nameInstructions(design->configuration, design->sequence, report);
  }
  if (whole && chosen->empty())
    report.add(Rule::NotModelled, {},
               "there is no 'aie.device' here, and so no design to follow");
  return llvm::Error::success();
}

llvm::Error checkSource(const CheckCommand &command, const SourceText &source,
                        bool isLast, RulePolicy &policy, FindingList &report,
                        std::optional<Profiled> &profiled) {
  if (visa::isVisa(source))
    return visa::check(source, command.platform, report);
  useHugePages();
  std::unique_ptr<MLIRContext> context = makeContext();
  OwningOpRef<ModuleOp> module = readDesign(
      *context, source, report,
      command.stopAfter == CheckCommand::Stage::Verify ? Strictness::OwnRules
                                                       : Strictness::Compilable,
      command.choice.compiler);
  if (module)
    addOpSeverities(*module, policy, report);
  // A chip that is not modelled leaves only the whole design in doubt.
  if (!module && command.stopAfter == CheckCommand::Stage::Fit)
    for (Finding &finding : report.takeFindings())
      if (finding.rule != Rule::NotModelled)
        report.add(std::move(finding));
  llvm::Error error = module && command.stopAfter != CheckCommand::Stage::Verify
                          ? checkModule(command, *module, report, profiled)
                          : llvm::Error::success();
  // Taking a large design apart costs as much as verifying it.
  if (isLast) {
    llvm::BuryPointer(module.release().getOperation());
    llvm::BuryPointer(std::move(context));
  }
  return error;
}

/// All but the fixes.
llvm::Expected<FindingList> examine(const CheckCommand &command,
                                    const std::vector<SourceText> &rules,
                                    const SourceText &source, bool isLast,
                                    std::optional<Profiled> &profiled) {
  FindingList report;
  RulePolicy policy(command.choice.severities, source, report);
  if (llvm::Error error =
          checkSource(command, source, isLast, policy, report, profiled))
    return error;
  if (!rules.empty() && !visa::isVisa(source))
    transform::runScripts(rules, source, command.choice.compiler, report);
  addSourceNotes(source, report);
  policy.apply(report);
  return report;
}

void addFixes(const CheckCommand &command, const std::vector<SourceText> &rules,
              const SourceText &source, FindingList &report) {
  // No change of the source reaches an instruction stream that is made already.
  if (!command.choice.instructions.empty())
    return;
  auto recheck = [&](const SourceText &changed) {
    CheckCommand plain = command;
    plain.choice.profile = {};
    std::optional<Profiled> none;
    return llvm::expectedToOptional(
        examine(plain, rules, changed, /*isLast=*/false, none));
  };
  offerFixes(source,
             {elaborationOptions(command.choice), checkOptions(command.choice),
              recheck, command.fixSeconds, command.choice.compiler},
             report);
}

FindingList gravest(const FindingList &whole, size_t count) {
  FindingList part;
  for (Severity severity :
       {Severity::Error, Severity::Warning, Severity::Remark})
    for (const Finding &finding : whole.findings())
      if (finding.severity == severity && part.findings().size() < count)
        part.add(finding);
  return part;
}

} // namespace

ExitStatus CheckCommand::run() const {
  if (!page.empty() && files.size() > 1)
    return complain("--report is for one file at a time");
  FilePlan plan;
  for (const std::string &path :
       llvm::concat<const std::string>(files, scripts))
    plan.reads(path);
  plan.reads(choice);
  plan.printsResults();
  plan.writes("--report", page, Contents::Page);
  if (llvm::Error error = plan.check())
    return complain(std::move(error));
  ExitStatus status = ExitStatus::Ok;
  std::vector<FileReport> reports;
  SarifLog sarif;
  auto fail = [&](const std::string &why) {
    sarif.addFailure(why);
    status = complain(why);
  };
  std::vector<SourceText> rules;
  for (const std::string &path : scripts)
    if (llvm::Expected<SourceText> script = SourceText::load(path))
      rules.push_back(std::move(*script));
    else
      fail(llvm::toString(script.takeError()));
  for (const std::string &file : files) {
    llvm::Expected<SourceText> source = loadInput(file);
    if (!source) {
      fail(llvm::toString(source.takeError()));
      continue;
    }
    std::optional<Profiled> profiled;
    llvm::Expected<FindingList> examined =
        examine(*this, rules, *source, &file == &files.back(), profiled);
    if (!examined) {
      fail(source->name() + ": " + llvm::toString(examined.takeError()));
      continue;
    }
    FindingList &report = *examined;
    addFixes(*this, rules, *source, report);
    status = worse(status, statusOf(report.verdict()));
    if (report.findings().size() + report.silenced().size() > mostFindings)
      report = gravest(report, mostFindings);
    if (format == Format::Text) {
      printText(llvm::errs(), *source, report);
      llvm::outs() << printable(source->name()) << ": "
                   << describeVerdict(report) << '\n';
      if (profiled)
        printProfile(llvm::outs(), profiled->profile, profiled->figures);
      else if (choice.profile.isPrinted())
        llvm::outs() << explainMissingProfile(stopAfter == Stage::All &&
                                              report.verdict() == Verdict::Ok)
                     << '\n';
      llvm::outs().flush();
    }
    if (format == Format::Sarif)
      sarif.add(*source, report);
    if (!page.empty())
      if (llvm::Error error = writeReportPage(
              page, {"check", source->name(), &*source, &report}, choice,
              {.profiled = profiled ? &*profiled : nullptr,
               .predicts = stopAfter == Stage::All}))
        fail(llvm::toString(std::move(error)));
    reports.push_back({source->name(), std::move(report)});
    if (profiled)
      reports.back().profile =
          profileAsJson(profiled->profile, profiled->figures);
  }
  if (format == Format::Json)
    printJson(llvm::outs(), reports);
  if (format == Format::Sarif)
    std::move(sarif).print(llvm::outs(), version);
  return status;
}

} // namespace tileproof
