#include "Driver/Pipeline.h"

#include "Analysis/Hangs/Instructions.h"
#include "Dialect/Reader/Bytecode.h"
#include "Dialect/Reader/Reader.h"
#include "Driver/Choosing.h"
#include "Driver/OpSeverities.h"
#include "Driver/Repeats.h"
#include "Elaborate/Design.h"
#include "Exec/Abstract/CheckDesign.h"
#include "Support/Files/InputFile.h"
#include "Transforms/Scripts/Scripts.h"
#include "Visa/Check.h"

using namespace mlir;

namespace tileproof {

using Stage = SessionOptions::Stage;

Pipeline::Pipeline(SourceText source, SessionOptions options,
                   SeverityMap severities)
    : source(std::make_shared<SourceText>(std::move(source))),
      options(std::move(options)), severities(std::move(severities)) {}

llvm::Expected<std::shared_ptr<Pipeline>>
Pipeline::create(SourceText source, SessionOptions options) {
  SeverityMap severities;
  for (const auto &[severityOverride, names] :
       {std::pair(SeverityOverride::Ignore, options.ignored),
        std::pair(SeverityOverride::Error, options.errors)})
    for (const std::string &name : names)
      if (llvm::Error error = severities.add(severityOverride, name))
        return error;
  if (!options.compiler.empty() && !parseCompilerVersion(options.compiler))
    return llvm::createStringError(explainBadCompilerVersion(options.compiler));
  if (llvm::Error error = checkFlags(compilerChoice(options).flags))
    return error;
  if (options.dispatches == 0U || options.budget == 0U)
    return llvm::createStringError("dispatches and budget must be at least 1");
  return std::shared_ptr<Pipeline>(new Pipeline(
      std::move(source), std::move(options), std::move(severities)));
}

std::shared_ptr<Pipeline> Pipeline::withText(StringRef text) const {
  return std::shared_ptr<Pipeline>(
      new Pipeline({source->name(), llvm::MemoryBuffer::getMemBufferCopy(text)},
                   options, severities));
}

bool Pipeline::isVisa() const { return visa::isVisa(*source); }

void Pipeline::read() {
  if (policy)
    return;
  policy.emplace(severities);
  if (!isBytecode(source->text()))
    policy->addComments(*source, ofText);
  if (isVisa())
    return;
  context = makeContext();
  // MLIR would print what no stage listens for.
  context->getDiagEngine().registerHandler([](Diagnostic &) {});
  parsed = parseDesign(*context, *source, compilerChoice(options), ofText);
  if (!parsed || ofText.verdict() == Verdict::Faulty)
    isFragment = false;
  isAccepted = parsed && acceptDesign(*parsed, *source,
                                      options.stopAfter == Stage::Verify
                                          ? Strictness::OwnRules
                                          : Strictness::Compilable,
                                      ofText);
  if (isAccepted) {
    isFragment = true;
    addOpSeverities(*parsed, *policy, ofText);
  }
}

const FindingList &Pipeline::findingsOfText() {
  read();
  return ofText;
}

ModuleOp Pipeline::original() {
  read();
  if (FindingList known; std::exchange(isTaken, false))
    parsed = parseDesign(*context, *source, compilerChoice(options), known);
  isShown = true;
  return *parsed;
}

ModuleOp Pipeline::module() {
  ModuleOp whole = original();
  return isAccepted ? whole : nullptr;
}

ModuleOp Pipeline::fragment() {
  ModuleOp whole = original();
  if (FindingList known; whole && !isFragment)
    isFragment = verifyDesign(whole, Strictness::OwnRules, known);
  return isFragment == true ? whole : nullptr;
}

OwningOpRef<ModuleOp> Pipeline::copyModule() {
  if (!module() || options.stopAfter == Stage::Verify)
    return nullptr;
  return parsed->clone();
}

OwningOpRef<ModuleOp> Pipeline::takeModule() {
  read();
  if (isShown || isTaken || !isAccepted || options.stopAfter == Stage::Verify ||
      !options.scripts.empty())
    return copyModule();
  isTaken = true;
  return std::move(parsed);
}

llvm::Error Pipeline::replaceSequence(Design &design) {
  if (options.instructions.empty())
    return llvm::Error::success();
  // A pipe can be read only once.
  if (!instructions)
    if (llvm::Error error =
            readInput(options.instructions).moveInto(instructions))
      return error;
  if (llvm::Error error =
          replaceInstructions(design, instructions->getBuffer()))
    return llvm::createFileError(options.instructions, std::move(error));
  return llvm::Error::success();
}

void Pipeline::finish(FindingList &report) {
  read();
  addSourceNotes(*source, report);
  markRepeats([&] { return OpTable(*source, original()); }, report);
  policy->apply(report);
}

Verdict Pipeline::verdictOf(FindingList report) {
  read();
  policy->apply(report);
  return report.verdict();
}

llvm::Error Pipeline::checkDevices(FindingList &report) {
  followed.reset();
  checkedModule = takeModule();
  if (!checkedModule)
    return llvm::Error::success();
  auto chosen = chooseDevices(*checkedModule, options, Following::EveryEntry);
  if (!chosen)
    return chosen.takeError();
  bool whole = options.stopAfter == Stage::All;
  auto isMain = [](aie::DeviceOp each) { return each.getSymName() == "main"; };
  bool hasMain = llvm::any_of(*chosen, isMain);
  // Every device must fit, whichever of them is followed.
  for (aie::DeviceOp device : devicesOf(*checkedModule)) {
    ElaborationOptions elaboration = elaborationOptions(options);
    elaboration.fitOnly = !whole || !llvm::is_contained(*chosen, device);
    elaboration.everySequence = !elaboration.sequenceIsReplaced;
    std::optional<Design> design = elaborate(device, elaboration, report);
    if (!design || elaboration.fitOnly)
      continue;
    if (llvm::Error error = replaceSequence(*design))
      return error;
    Scenario scenario = checkDesign(*design, checkOptions(options), report);
    nameInstructions(design->configuration, design->sequence, report);
    if (!followed && (!hasMain || isMain(device)))
      followed = {std::move(*design), elaboration, scenario};
  }
  if (whole && chosen->empty())
    report.add(Rule::NotModelled, {},
               "there is no 'aie.device' here, and so no design to follow");
  return llvm::Error::success();
}

llvm::Expected<const FindingList &> Pipeline::check() {
  if (checked)
    return *checked;
  FindingList report = findingsOfText();
  // A chip that is not modelled leaves only the whole design in doubt.
  if (!isAccepted && options.stopAfter == Stage::Fit &&
      llvm::is_contained(
          llvm::map_range(report.findings(), std::mem_fn(&Finding::rule)),
          Rule::DeviceUnchecked))
    for (Finding &finding : report.takeFindings())
      if (finding.rule != Rule::NotModelled)
        report.add(std::move(finding));
  if (llvm::Error error = isVisa()
                              ? visa::check(*source, options.platform, report)
                              : checkDevices(report))
    return error;
  if (!isVisa())
    for (const auto &[name, text] : options.scripts)
      transform::runScript({name, llvm::MemoryBuffer::getMemBuffer(text)},
                           *context, fragment(), report);
  finish(report);
  return checked.emplace(std::move(report));
}

llvm::Expected<const Profiled *> Pipeline::profile(bool keepsTimeline) {
  if (llvm::Error error = check().takeError())
    return error;
  if (followed && (!profiled || keepsTimeline)) {
    auto profiler = Profiler::create(followed->design, options,
                                     followed->elaboration, followed->scenario);
    if (!profiler)
      return profiler.takeError();
    profiled = profiler->predict(keepsTimeline);
    if (keepsTimeline || !profiled ||
        profiled->profile.timelineEnd > profiled->profile.cycles)
      followed.reset();
  }
  return profiled ? &*profiled : nullptr;
}

llvm::Expected<trace::DesignTrace> Pipeline::readTraces(FindingList &report) {
  if (isVisa())
    return llvm::createStringError(source->name() + " is vISA, not a design");
  report = findingsOfText();
  OwningOpRef<ModuleOp> copy = copyModule();
  if (!copy)
    return trace::DesignTrace();
  auto devices = chooseDevices(*copy, options);
  if (!devices)
    return devices.takeError();
  return trace::readDesignTrace(*devices, elaborationOptions(options), report);
}

} // namespace tileproof
