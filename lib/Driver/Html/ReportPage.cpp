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
#include "Driver/LoadedDesign.h"
#include "Driver/Pipeline.h"
#include "Elaborate/Design.h"
#include "Elaborate/Sequence/EntryPoints.h"
#include "Exec/Abstract/CheckDesign.h"
#include "Support/Wording.h"
#include "Trace/SummaryReport.h"

#include <cmath>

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

void addMeasured(page::Page &page, const trace::Summary &summary) {
  page.timeline = page::measuredLanes(summary);
  page.warnings = summary.warnings;
  llvm::raw_string_ostream out(page.figures);
  trace::printSummaryText(summary, out);
}

void addPredicted(page::Page &page, const Profiled &profiled) {
  if (profiled.calibration)
    addMeasured(page, trace::summarize(*profiled.calibration));
  int64_t lag = 0;
  if (!profiled.figures.comparisons.empty()) {
    const Comparison &first = profiled.figures.comparisons.front();
    lag = std::llround(first.measured.start - first.predicted.start);
    page.alignment =
        cat("The clocks are shifted so that the first measured call on core ",
            first.tile, " starts with the predicted call that it matches.");
  }
  page::addPredictedLanes(page.timeline, profiled.profile, lag);

  std::string text;
  llvm::raw_string_ostream out(text);
  printProfile(out, profiled.profile, profiled.figures);
  // The second line says what the first leaves out, if anything.
  auto [first, rest] = StringRef(text).split('\n');
  page.headlines.push_back(first.str());
  if (!profiled.profile.untimedKernels.empty() ||
      !profiled.figures.estimatedKernels().empty())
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
          profiler ? profiler->predict() : std::nullopt) {
    profiled->figures.comparisons =
        compare(profiled->profile, capture, choice.profile.kernelCycles);
    addPredicted(page, *profiled);
  }
}

std::string htmlOf(const page::Page &page) {
  std::string html;
  llvm::raw_string_ostream out(html);
  page.write(out);
  return html;
}

/// Adds the devices, whether they fit or not, and lets `addTimes` see the
/// design if it can be followed.
std::string htmlOf(Pipeline &pipeline, page::Page page,
                   function_ref<void(page::Page &, const Design &)> addTimes) {
  ElaborationOptions options = elaborationOptions(pipeline.options);
  options.parametersAreZero = page.command == "run";
  page.source = pipeline.source.get();
  OwningOpRef<ModuleOp> module = pipeline.copyModule();
  if (!module)
    return htmlOf(page);
  std::optional<Design> design = fitChosen(pipeline, *module, page, options);
  page.layouts = page::layoutsOf(*pipeline.copyModule(), options,
                                 design ? &*design : nullptr, page.report);
  if (design)
    page.elements = llvm::json::Array(data::findCoreLayouts(*design));
  if (design && design->unsupported.findings().empty())
    addTimes(page, *design);
  return htmlOf(page);
}

} // namespace

std::string pageOfCheck(Pipeline &pipeline, const FindingList &report,
                        const page::Program *program) {
  return htmlOf(
      pipeline, {"check", pipeline.source->name(), nullptr, &report, program},
      [&](page::Page &page, const Design &) {
        std::optional<const Profiled *> profiled =
            llvm::expectedToOptional(pipeline.profile());
        if (profiled && *profiled)
          addPredicted(page, **profiled);
        else if (profiled && report.verdict() == Verdict::Ok &&
                 pipeline.options.stopAfter == SessionOptions::Stage::All)
          page.headlines.push_back(explainMissingProfile(/*passesCheck=*/true));
      });
}

std::string pageOfRun(LoadedDesign &loaded, const FindingList &report,
                      const page::Program *program) {
  Pipeline &pipeline = *loaded.pipeline;
  llvm::Expected<const Profiled &> profiled = loaded.profile();
  bool isTimed = !llvm::errorToBool(profiled.takeError()) &&
                 report.verdict() == Verdict::Ok;
  return htmlOf(pipeline,
                {"run", pipeline.source->name(), nullptr, &report, program},
                [&](page::Page &page, const Design &) {
                  if (isTimed)
                    addPredicted(page, *profiled);
                });
}

std::string pageOfCapture(Pipeline *pipeline, const std::string &name,
                          const trace::Summary &summary) {
  page::Page page = {.command = "trace summary",
                     .file = name,
                     .headlines = {trace::explainBottleneck(summary)}};
  addMeasured(page, summary);
  if (!pipeline)
    return htmlOf(page);
  return htmlOf(
      *pipeline, std::move(page), [&](page::Page &whole, const Design &design) {
        addCalibrated(whole, design, pipeline->options, *summary.capture);
      });
}

} // namespace tileproof
