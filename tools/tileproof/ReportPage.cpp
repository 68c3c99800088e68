#include "ReportPage.h"

#include "Analysis/Timing/Calibration.h"
#include "Analysis/Timing/ProfileReport.h"
#include "Devices.h"
#include "Dialect/Reader/Reader.h"
#include "Driver/Html/MeasuredLanes.h"
#include "Driver/Html/PredictedLanes.h"
#include "Elaborate/Design.h"
#include "Elaborate/Sequence/EntryPoints.h"
#include "Elaborate/Tiles/Addresses.h"
#include "Exec/Abstract/CheckDesign.h"
#include "Support/Wording.h"
#include "Trace/SummaryReport.h"
#include "Visa/Check.h"

using namespace mlir;

namespace tileproof {
namespace {

std::optional<Design> fitChosen(ModuleOp module, const page::Page &page,
                                const Choice &choice,
                                ElaborationOptions &options) {
  bool showsFinding = page.report && !page.report->findings().empty();
  auto devices = llvm::expectedToOptional(
      chooseDevices(module, choice,
                    showsFinding && page.report->verdict() != Verdict::Ok &&
                            page.command == "check"
                        ? Following::EveryEntry
                        : Following::Default));
  if (!devices || devices->empty())
    return std::nullopt;
  aie::DeviceOp device = devices->front();
  if (showsFinding) {
    const Finding &first = page.report->findings().front();
    for (aie::DeviceOp each : *devices)
      if (positionOf(each) < first.at)
        device = each;
    if (options.sequence.empty() && page.report->verdict() != Verdict::Ok)
      options.sequence = sequenceOf(device, first);
  }
  FindingList known;
  std::optional<Design> design = elaborate(device, options, known);
  if (design && llvm::errorToBool(replaceSequence(*design, choice)))
    return std::nullopt;
  return design;
}

page::Layout layoutOf(Design &design, const FindingList *report,
                      const Choice &choice) {
  page::Layout layout = {cat("@", design.device.getSymName()),
                         design.configuration, design.sequence};
  for (const CoreCode &code : design.cores) {
    auto core = dyn_cast<aie::CoreOp>(code.body->getParentOp());
    if (!core)
      continue;
    auto address = core->getAttrOfType<IntegerAttr>("stack_address");
    if (address || !core->hasAttr("stack_bank"))
      layout.stacks.push_back(
          {"stack", positionOf(core), code.tile, stackBytes(core),
           static_cast<uint32_t>(address ? address.getInt() : 0)});
  }
  if (report && design.unsupported.findings().empty())
    for (auto [index, finding] : llvm::enumerate(report->findings()))
      if (auto hang = findWaitGraph(design, checkOptions(choice), finding);
          hang && hang->configuration == &design.configuration)
        layout.hangs.emplace(index, std::move(*hang));
  return layout;
}

void addMeasured(page::Page &page, const trace::Summary &summary) {
  page.timeline = page::measuredLanes(summary);
  llvm::raw_string_ostream out(page.figures);
  trace::printSummaryText(summary, out);
}

/// Beside a capture, a prediction is shown only if that gives a kernel's time.
void addPredicted(page::Page &page, const Design &design, Choice choice,
                  const ElaborationOptions &options, const PageExtras &extras) {
  FindingList known;
  Scenario scenario = extras.profiled
                          ? Scenario{}
                          : checkDesign(design, checkOptions(choice), known);
  if (extras.measured) {
    if (auto order = predict(design, {checkOptions(choice), scenario, {}}))
      choice.profile.kernelCycles =
          calibrate(*order, *extras.measured->capture);
    if (choice.profile.kernelCycles.empty())
      return;
  }
  auto profiler = llvm::expectedToOptional(
      Profiler::create(design, choice, options, scenario));
  std::optional<Profiled> own =
      profiler && !extras.profiled ? profiler->predict() : std::nullopt;
  const Profiled *profiled = own ? &*own : extras.profiled;
  if (!profiled) {
    if (profiler && known.verdict() == Verdict::Ok)
      page.headlines.push_back(explainMissingProfile(/*passesCheck=*/true));
    return;
  }
  const trace::Capture *capture =
      extras.measured ? extras.measured->capture : nullptr;
  if (profiler && profiler->calibration()) {
    capture = &*profiler->calibration();
    addMeasured(page, trace::summarize(*capture));
  }
  page::addPredictedLanes(page.timeline, profiled->profile, capture);

  std::string text;
  llvm::raw_string_ostream out(text);
  printProfile(out, profiled->profile, profiled->figures);
  // The second line says what the first leaves out, if anything.
  auto [first, rest] = StringRef(text).split('\n');
  page.headlines.push_back(first.str());
  if (!profiled->profile.untimedKernels.empty())
    page.headlines.push_back(rest.split('\n').first.str());
  page.figures += cat(page.figures.empty() ? "" : "\n", text);
}

} // namespace

llvm::Error writeReportPage(const std::string &path, page::Page page,
                            const Choice &choice, const PageExtras &extras) {
  ElaborationOptions options = elaborationOptions(choice);
  options.parametersAreZero = extras.parametersAreZero;
  std::unique_ptr<MLIRContext> context = makeContext();
  OwningOpRef<ModuleOp> module;
  if (FindingList known; page.source && !visa::isVisa(*page.source))
    module = readDesign(*context, *page.source, known, Strictness::Compilable,
                        choice.compiler);
  std::optional<Design> design =
      module ? fitChosen(*module, page, choice, options) : std::nullopt;
  std::optional<page::Layout> layout;
  if (design)
    page.layout = &layout.emplace(layoutOf(*design, page.report, choice));
  if (extras.measured)
    addMeasured(page, *extras.measured);
  if (design && design->unsupported.findings().empty() &&
      (extras.profiled || extras.predicts))
    addPredicted(page, *design, choice, options, extras);
  std::vector<Output> files = extras.files;
  files.push_back({path, [&](llvm::raw_ostream &out) { page.write(out); }});
  return writeOutputs(files);
}

} // namespace tileproof
