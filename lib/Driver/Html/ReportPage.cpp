#include "Driver/Html/ReportPage.h"

#include "Analysis/Timing/Calibration.h"
#include "Analysis/Timing/ProfileReport.h"
#include "Dialect/IR/OpIds.h"
#include "Driver/Choosing.h"
#include "Driver/Data/DataJson.h"
#include "Driver/Data/Layouts.h"
#include "Driver/Html/MeasuredLanes.h"
#include "Driver/Html/Page.h"
#include "Driver/Html/PredictedLanes.h"
#include "Driver/Pipeline.h"
#include "Elaborate/Design.h"
#include "Elaborate/Sequence/EntryPoints.h"
#include "Elaborate/Tiles/Addresses.h"
#include "Exec/Abstract/CheckDesign.h"
#include "Support/Wording.h"
#include "Trace/SummaryReport.h"

using namespace mlir;

namespace tileproof {
namespace {

std::optional<Design> fitChosen(Pipeline &pipeline, ModuleOp module,
                                const page::Page &page,
                                ElaborationOptions &options) {
  bool showsFinding = page.report && !page.report->findings().empty();
  auto devices = llvm::expectedToOptional(
      chooseDevices(module, pipeline.options,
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
      if (idOf(each) < first.at)
        device = each;
    if (options.sequence.empty() && page.report->verdict() != Verdict::Ok)
      options.sequence = sequenceOf(device, first);
  }
  FindingList known;
  std::optional<Design> design = elaborate(device, options, known);
  if (design && llvm::errorToBool(pipeline.replaceSequence(*design)))
    return std::nullopt;
  return design;
}

/// Whether the host waits in the design's sequence, with its first
/// configuration.
bool hangsIn(const Design &design, const WaitGraph &graph) {
  uint32_t loaded = 0;
  for (const Instruction &instruction : design.sequence.instructions)
    if (const auto *load = std::get_if<Load>(&instruction.action))
      loaded = load->configuration;
    else if (instruction.at == graph.nodes.front().at)
      return loaded == 0;
  return false;
}

page::Layout layoutOf(Design &design, const FindingList *report) {
  page::Layout layout = {cat("@", design.device.getSymName()),
                         design.configuration, design.sequence};
  for (const CoreCode &code : design.cores) {
    auto core = dyn_cast<aie::CoreOp>(code.body->getParentOp());
    if (!core)
      continue;
    auto address = core->getAttrOfType<IntegerAttr>("stack_address");
    if (address || !core->hasAttr("stack_bank"))
      layout.stacks.push_back(
          {"stack", idOf(core), code.tile, stackBytes(core),
           static_cast<uint32_t>(address ? address.getInt() : 0)});
  }
  if (report)
    for (auto [index, finding] : llvm::enumerate(report->findings()))
      if (finding.facts.waits && hangsIn(design, *finding.facts.waits))
        layout.hangs.emplace(index, *finding.facts.waits);
  return layout;
}

void addMeasured(page::Page &page, const trace::Summary &summary) {
  page.timeline = page::measuredLanes(summary);
  llvm::raw_string_ostream out(page.figures);
  trace::printSummaryText(summary, out);
}

void addPredicted(page::Page &page, const Profiled &profiled,
                  const trace::Capture *capture) {
  if (profiled.calibration) {
    capture = profiled.calibration.get();
    addMeasured(page, trace::summarize(*capture));
  }
  page::addPredictedLanes(page.timeline, profiled.profile, capture);

  std::string text;
  llvm::raw_string_ostream out(text);
  printProfile(out, profiled.profile, profiled.figures);
  // The second line says what the first leaves out, if anything.
  auto [first, rest] = StringRef(text).split('\n');
  page.headlines.push_back(first.str());
  if (!profiled.profile.untimedKernels.empty())
    page.headlines.push_back(rest.split('\n').first.str());
  page.figures += cat(page.figures.empty() ? "" : "\n", text);
}

/// Beside a capture, a prediction is shown only if that gives a kernel's time.
void addCalibrated(page::Page &page, const Design &design,
                   SessionOptions choice, const trace::Capture &capture) {
  FindingList known;
  Scenario scenario = checkDesign(design, checkOptions(choice), known);
  if (auto order = predict(design, {checkOptions(choice), scenario, {}}))
    choice.profile.kernelCycles = calibrate(*order, capture);
  if (choice.profile.kernelCycles.empty())
    return;
  auto profiler = llvm::expectedToOptional(
      Profiler::create(design, choice, elaborationOptions(choice), scenario));
  if (std::optional<Profiled> profiled =
          profiler ? profiler->predict() : std::nullopt)
    addPredicted(page, *profiled, &capture);
}

std::string htmlOf(const page::Page &page) {
  std::string html;
  llvm::raw_string_ostream out(html);
  page.write(out);
  return html;
}

/// Adds the design, if there is one that fits, and lets `addTimes` see it if it
/// can be followed.
std::string htmlOf(Pipeline &pipeline, page::Page page,
                   function_ref<void(page::Page &, const Design &)> addTimes) {
  ElaborationOptions options = elaborationOptions(pipeline.options);
  options.parametersAreZero = page.command == "run";
  page.source = pipeline.source.get();
  OwningOpRef<ModuleOp> module = pipeline.copyModule();
  std::optional<Design> design =
      module ? fitChosen(pipeline, *module, page, options) : std::nullopt;
  if (!design)
    return htmlOf(page);
  page::Layout layout = layoutOf(*design, page.report);
  page.layout = &layout;
  page.elements = llvm::json::Array(data::findCoreLayouts(*design));
  if (design->unsupported.findings().empty())
    addTimes(page, *design);
  return htmlOf(page);
}

} // namespace

std::string pageOfCheck(Pipeline &pipeline, const FindingList &report) {
  return htmlOf(
      pipeline, {"check", pipeline.source->name(), nullptr, &report},
      [&](page::Page &page, const Design &) {
        std::optional<const Profiled *> profiled =
            llvm::expectedToOptional(pipeline.profile());
        if (profiled && *profiled)
          addPredicted(page, **profiled, nullptr);
        else if (profiled && report.verdict() == Verdict::Ok &&
                 pipeline.options.stopAfter == SessionOptions::Stage::All)
          page.headlines.push_back(explainMissingProfile(/*passesCheck=*/true));
      });
}

std::string pageOfRun(Pipeline &pipeline, const FindingList &report,
                      const Profiled *profiled) {
  return htmlOf(pipeline, {"run", pipeline.source->name(), nullptr, &report},
                [&](page::Page &page, const Design &) {
                  if (profiled)
                    addPredicted(page, *profiled, nullptr);
                });
}

std::string pageOfCapture(Pipeline *pipeline, const std::string &name,
                          const trace::Summary &summary) {
  page::Page page = {.command = "trace summary",
                     .file = name,
                     .headlines = {trace::explainBottleneck(summary)},
                     .warnings = summary.warnings};
  addMeasured(page, summary);
  if (!pipeline)
    return htmlOf(page);
  return htmlOf(
      *pipeline, std::move(page), [&](page::Page &whole, const Design &design) {
        addCalibrated(whole, design, pipeline->options, *summary.capture);
      });
}

} // namespace tileproof
