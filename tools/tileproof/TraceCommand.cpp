// tileproof trace

#include "TraceCommand.h"

#include "Diagnostics/Render/TextReport.h"
#include "Driver/Answers.h"
#include "Driver/CaptureSummary.h"
#include "Driver/Html/ReportPage.h"
#include "Driver/Pipeline.h"
#include "FilePlan.h"
#include "Input.h"
#include "Support/Files/OutputFiles.h"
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

ExitStatus readTraces(const Session &session, trace::DesignTrace &result) {
  FindingList report;
  result = orThrow(session.internal().readTraces(report));
  // Mere warnings about the design are left to `check`.
  if (report.verdict() != Verdict::Ok) {
    report.sort();
    printText(llvm::errs(), *session.internal().source, report);
  }
  return statusOf(report.verdict());
}

llvm::Error checkTraceFiles(const TraceCommand &command, Contents output) {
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
  if (llvm::Error error = checkTraceFiles(command, output))
    return complain(std::move(error));
  llvm::Expected<trace::CaptureFile> file =
      trace::CaptureFile::read(command.capture);
  if (!file)
    return complain(file.takeError());
  std::optional<Session> session;
  trace::DesignTrace design;
  if (!command.design.empty()) {
    session = openInput(command.design, command.choice);
    if (ExitStatus status = readTraces(*session, design);
        status != ExitStatus::Ok)
      return status;
    if (design.setup.empty())
      warn(command.design,
           "the design sets up no trace, so the slots are numbered");
  }

  auto capture = CaptureSummary::decode(
      std::move(*file),
      {std::move(design.setup), command.columnShift, command.run});
  if (!capture) {
    llvm::WithColor::error(llvm::errs(), shownName(command.capture),
                           !llvm::errs().colors_enabled())
        << toString(capture.takeError()) << '\n';
    return ExitStatus::Faulty;
  }
  Summary &summary = (*capture)->summary;
  ExitStatus status = write(
      {command.output, [&](llvm::raw_ostream &out) { print(summary, out); }});
  for (const std::string &warning : summary.warnings)
    warn(command.capture, warning);
  if (!command.page.empty())
    orThrow(writeOutputs(textOutput(
        command.page, pageOfCapture(session ? &session->internal() : nullptr,
                                    shownName(command.capture), summary))));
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
  if (llvm::Error error = checkTraceFiles(*this, Contents::Other))
    return complain(std::move(error));
  trace::DesignTrace result;
  if (ExitStatus status = readTraces(openInput(design, choice), result);
      status != ExitStatus::Ok)
    return status;
  if (result.started.empty())
    warn(design, "the design starts no aie.trace");
  return write(
      {output, [&](llvm::raw_ostream &out) { result.started.printCsv(out); }});
}

} // namespace tileproof
