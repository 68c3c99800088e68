// tileproof trace

#include "TraceCommand.h"

#include "Devices.h"
#include "Diagnostics/Render/TextReport.h"
#include "Dialect/Reader/Reader.h"
#include "Elaborate/Trace/DesignTrace.h"
#include "FilePlan.h"
#include "Input.h"
#include "ReportPage.h"
#include "Support/Wording.h"
#include "Trace/Export.h"
#include "Trace/SummaryReport.h"

#include "llvm/Support/WithColor.h"

namespace tileproof {
namespace {

using trace::Mode;
using trace::Summary;

struct DecodeFormat {
  std::string_view name;
  /// That of the units which it shows.
  Mode mode;
  void (*write)(const Summary &, llvm::raw_ostream &);
};

template <auto exportTable>
void writeTable(const Summary &summary, llvm::raw_ostream &out) {
  exportTable(*summary.capture, out);
}

/// Each mode's table comes before its other formats.
constexpr std::array<DecodeFormat, 5> formats = {{
    {"csv", Mode::EventTime, writeTable<trace::exportSpanCsv>},
    {"json", Mode::EventTime, trace::exportChromeJson},
    {"perfetto", Mode::EventTime, trace::exportPerfetto},
    {"pc-csv", Mode::EventPc, writeTable<trace::exportPcCsv>},
    {"execution-csv", Mode::Execution, writeTable<trace::exportExecutionCsv>},
}};

const DecodeFormat &chooseFormat(std::string_view name,
                                 llvm::StringRef output) {
  for (std::string_view ending : {".json", ".csv"})
    if (name.empty() && output.ends_with_insensitive(ending))
      name = ending.substr(1);
  return *std::ranges::find(formats, name.empty() ? "perfetto" : name,
                            &DecodeFormat::name);
}

std::string shownName(const std::string &path) {
  return path == "-" ? "<stdin>" : printable(path);
}

void warn(const std::string &path, const std::string &message) {
  llvm::WithColor::warning(llvm::errs(), shownName(path),
                           !llvm::errs().colors_enabled())
      << printable(message) << '\n';
}

ExitStatus write(const Output &output) {
  llvm::Error error = writeOutputs(output);
  return error ? complain(std::move(error)) : ExitStatus::Ok;
}

ExitStatus readDesignTrace(const TraceCommand &command,
                           std::optional<SourceText> &source,
                           trace::DesignTrace &result) {
  if (llvm::Error error = loadInput(command.design).moveInto(source))
    return complain(std::move(error));
  FindingList report;
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  if (mlir::OwningOpRef<mlir::ModuleOp> module =
          readDesign(*context, *source, report, Strictness::Compilable,
                     command.choice.compiler)) {
    auto devices = chooseDevices(*module, command.choice);
    if (!devices)
      return complain(devices.takeError());
    result = trace::readDesignTrace(*devices,
                                    elaborationOptions(command.choice), report);
  }
  // Mere warnings about the design are left to `check`.
  if (report.verdict() != Verdict::Ok) {
    report.sort();
    printText(llvm::errs(), *source, report);
  }
  return statusOf(report.verdict());
}

llvm::Error writePage(const TraceCommand &command, const Summary &summary,
                      const std::optional<SourceText> &design) {
  page::Page page = {.command = "trace summary",
                     .file = shownName(command.capture),
                     .source = design ? &*design : nullptr,
                     .headlines = {trace::explainBottleneck(summary)},
                     .warnings = summary.warnings};
  return writeReportPage(command.page, std::move(page), command.choice,
                         {.measured = &summary});
}

llvm::Error checkFiles(const TraceCommand &command, Contents output) {
  FilePlan plan;
  plan.reads(command.capture);
  plan.reads(command.design);
  plan.writes(command.output == "-" ? "the result" : "-o", command.output,
              output);
  plan.writes("--report", command.page, Contents::Page);
  return plan.check();
}

/// Writes what `print` makes of the capture, and then the warnings.
ExitStatus
present(const TraceCommand &command, Contents output,
        llvm::function_ref<void(Summary &, llvm::raw_ostream &)> print) {
  if (llvm::Error error = checkFiles(command, output))
    return complain(std::move(error));
  llvm::Expected<trace::CaptureFile> file =
      trace::CaptureFile::read(command.capture);
  if (!file)
    return complain(file.takeError());
  std::optional<SourceText> source;
  trace::DesignTrace design;
  if (!command.design.empty()) {
    if (ExitStatus status = readDesignTrace(command, source, design);
        status != ExitStatus::Ok)
      return status;
    if (design.setup.empty())
      warn(command.design,
           "the design sets up no trace, so the slots are numbered");
  }

  auto capture = trace::Capture::open(
      std::move(*file),
      {std::move(design.setup), command.columnShift, command.run});
  if (!capture) {
    llvm::WithColor::error(llvm::errs(), shownName(command.capture),
                           !llvm::errs().colors_enabled())
        << toString(capture.takeError()) << '\n';
    return ExitStatus::Faulty;
  }
  Summary summary = trace::summarize(*capture);
  ExitStatus status = write(
      {command.output, [&](llvm::raw_ostream &out) { print(summary, out); }});
  for (const std::string &warning : summary.warnings)
    warn(command.capture, warning);
  if (!command.page.empty())
    if (llvm::Error error = writePage(command, summary, source))
      return complain(std::move(error));
  return status;
}

} // namespace

std::vector<std::string> TraceCommand::decodeFormats() {
  std::vector<std::string> names;
  names.reserve(formats.size());
  for (const DecodeFormat &format : formats)
    names.emplace_back(format.name);
  return names;
}

ExitStatus TraceCommand::decode() const {
  const DecodeFormat &chosen = chooseFormat(format, output);
  if (chosen.name == "perfetto" && output == "-" && llvm::outs().is_displayed())
    return complain("Perfetto's format is not text; name a file with -o, or "
                    "choose another --format");
  Contents contents =
      chosen.name == "perfetto" ? Contents::Binary : Contents::Other;
  return present(
      *this, contents, [&](Summary &summary, llvm::raw_ostream &out) {
        chosen.write(summary, out);
        for (const trace::Unit &unit : summary.capture->units)
          if (unit.mode != chosen.mode)
            summary.warnings.push_back(
                cat(unit.setup.id, " is in ", nameOf(unit.mode),
                    " mode, which this format leaves out; see --format=",
                    std::ranges::find(formats, unit.mode, &DecodeFormat::mode)
                        ->name));
      });
}

ExitStatus TraceCommand::summarize() const {
  return present(*this, Contents::Other,
                 format == "json" ? trace::printSummaryJson
                                  : trace::printSummaryText);
}

ExitStatus TraceCommand::printRegisters() const {
  if (llvm::Error error = checkFiles(*this, Contents::Other))
    return complain(std::move(error));
  std::optional<SourceText> source;
  trace::DesignTrace result;
  if (ExitStatus status = readDesignTrace(*this, source, result);
      status != ExitStatus::Ok)
    return status;
  if (result.started.empty())
    warn(design, "the design starts no aie.trace");
  return write(
      {output, [&](llvm::raw_ostream &out) { result.started.printCsv(out); }});
}

} // namespace tileproof
