#include "Driver/Python/CApi.h"

#include "Analysis/Timing/Costs.h"
#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/SarifReport.h"
#include "Driver/Answers.h"
#include "Driver/ArgumentFiles.h"
#include "Driver/ForeignInstructions.h"
#include "Driver/Html/Page.h"
#include "Driver/Html/ReportPage.h"
#include "Driver/LoadedDesign.h"
#include "Driver/Python/Handle.h"
#include "Driver/SavedCall.h"
#include "Exec/Kernel/KernelCache.h"
#include "Support/Files/OutputFiles.h"
#include "tileproof/SavedOptions.h"

#include "llvm/Support/Parallel.h"

namespace json = llvm::json;

namespace tileproof::python {
namespace {

std::string printed(llvm::function_ref<void(llvm::raw_ostream &)> print) {
  std::string text;
  llvm::raw_string_ostream out(text);
  print(out);
  return validUtf8(text);
}

template <typename Range, typename Describe>
json::Array listOf(const Range &items, Describe describe) {
  json::Array list;
  for (const auto &item : items)
    list.push_back(describe(item));
  return list;
}

SavedOptions optionsOf(const Call &call) {
  return SavedOptions::fromJson(call.get<std::string>("options"));
}

/// Null if it is the report that the handle gave last.
json::Value describe(Handle &handle, const Report &report) {
  if (handle.report && &handle.report->internal() == &report.internal())
    return nullptr;
  handle.report = report;
  const Origins *origins = handle.origins.get();
  const ReportContents &own = report.internal();
  const SourceText &source = origins ? origins->text() : *own.source;
  FileMap files = origins ? origins->files() : FileMap::ofWhole(source);
  FindingList findings = origins ? origins->retell(own.findings) : own.findings;

  auto textOf = [&](const Finding &finding) {
    FindingList alone;
    alone.add(finding);
    return printed([&](auto &out) { printText(out, source, files, alone); });
  };
  auto describeFile = [](const FileMap::File &file) {
    return json::Array{validUtf8(file.name), file.linesBefore};
  };
  SarifLog sarif;
  sarif.add(source, files, findings);
  return json::Object{{"json", printed([&](auto &out) {
                         printJson(out, FileReport{source.name(), findings});
                       })},
                      {"sarif", printed([&](auto &out) {
                         std::move(sarif).print(out, TILEPROOF_VERSION);
                       })},
                      {"files", listOf(files.files, describeFile)},
                      {"texts", listOf(findings.findings(), textOf)}};
}

json::Value describe(const Prediction &prediction) {
  return json::Object{{"text", validUtf8(prediction.text)},
                      {"json", prediction.json}};
}

json::Value describeRelease(const Call &) {
  return json::Object{{"version", TILEPROOF_VERSION},
                      {"defaults", SavedOptions().json()}};
}

json::Value openDesign(const Call &call) {
  auto name = call.get<std::string>("name");
  SessionOptions options = optionsOf(call).session;
  call.handle.session = call.get<bool>("isPath")
                            ? Session::open(name, options)
                            : Session::fromText(call.text(), name, options);
  return validUtf8(call.handle.session->name());
}

json::Value takeProgram(const Call &call) {
  call.handle.origins = std::make_shared<Origins>(
      call.handle.session->internal().shared_from_this(),
      call.get<ProgramSources>("program"));
  return nullptr;
}

json::Value describeDesign(const Call &call) {
  auto argument = [](const DesignInfo::Argument &each) {
    return json::Object{{"type", validUtf8(each.type)},
                        {"element_type", validUtf8(each.elementType)},
                        {"is_scalar", each.isScalar},
                        {"shape", each.shape},
                        {"bytes", each.bytes}};
  };
  auto sequence = [&](const DesignInfo::Sequence &each) {
    return json::Object{{"name", validUtf8(each.name)},
                        {"arguments", listOf(each.arguments, argument)}};
  };
  return listOf(call.handle.session->design().devices, [&](const auto &each) {
    return json::Object{{"name", validUtf8(each.name)},
                        {"target", each.target},
                        {"sequences", listOf(each.sequences, sequence)},
                        {"fifos", listOf(each.fifos, validUtf8)},
                        {"kernels", listOf(each.kernels, validUtf8)}};
  });
}

json::Value checkDesign(const Call &call) {
  return describe(call.handle, call.handle.session->checkAndFix(
                                   call.get<double>("seconds")));
}

/// Whether the instructions can be followed, and how they differ from the
/// design's own sequence.
json::Value examineInstructions(const Call &call) {
  Pipeline &pipeline = call.handle.session->internal();
  FindingList found;
  bool areUsable = true;
  if (std::optional<Finding> foreign = compareInstructions(
          pipeline, pipeline.options.device, call.text(),
          "build the instructions again from this design")) {
    areUsable = foreign->severity != Severity::Error;
    if (!areUsable) {
      foreign->severity = Severity::Remark;
      foreign->message += "; the design's own sequence is followed instead";
    }
    found.add(*foreign);
    pipeline.finish(found);
  }
  Report report(ReportContents{pipeline.source, std::move(found)});
  return json::Object{{"usable", areUsable},
                      {"report", describe(call.handle, report)}};
}

json::Value predictTime(const Call &call) {
  if (call.handle.device)
    return describe(call.handle.device->profile());
  std::optional<Prediction> prediction = call.handle.session->profile();
  return prediction ? describe(*prediction) : nullptr;
}

json::Value makePage(const Call &call) {
  Handle &handle = call.handle;
  Report report = handle.device ? handle.device->report() : *handle.report;
  const FindingList &findings = report.internal().findings;
  const Origins *origins = handle.origins.get();
  std::optional<page::Program> program;
  if (origins)
    program.emplace(page::Program{
        origins->text(), origins->files(), origins->retell(findings),
        [&](uint32_t line) {
          return origins->placeOf(origins->opAround({line, 1})).line;
        }});
  const page::Program *shown = program ? &*program : nullptr;
  return validUtf8(
      handle.device ? pageOfRun(handle.device->internal(), findings, shown)
                    : pageOfCheck(handle.session->internal(), findings, shown));
}

json::Value loadDesign(const Call &call) {
  Handle &handle = call.handle;
  SavedOptions options = optionsOf(call);
  if (options.threads != 0)
    llvm::parallel::strategy = llvm::hardware_concurrency(options.threads);
  options.load.onLog = [&](std::string_view lines) { handle.log += lines; };
  takeDataRequests(handle, options.load);
  handle.device = handle.session->load(options.load);
  if (options.load.isTimed)
    watchTraceBuffer(handle);
  if (handle.origins)
    watchUnsyncedWrites(handle);
  return nullptr;
}

/// Those of the sequence that the Device has; null if the design does not fit.
json::Value nameSequence(const Call &call) {
  const Design *design = call.handle.device->internal().design();
  if (!design || !design->sequenceOp)
    return nullptr;
  return json::Array{
      validUtf8(aie::DeviceOp(design->device).getSymName()),
      validUtf8(aie::RuntimeSequenceOp(design->sequenceOp).getSymName())};
}

json::Value bindArgument(const Call &call) {
  Device &device = *call.handle.device;
  auto number = call.get<unsigned>("argument");
  if (auto scalar = call.get<std::optional<int64_t>>("scalar"))
    device.bind(number, *scalar);
  else
    device.bind(number, call.data, call.bytes);
  return nullptr;
}

json::Value dispatchDevice(const Call &call) {
  Device &device = *call.handle.device;
  auto count = call.get<unsigned>("count");
  if (count > 0)
    noteCallStart(call.handle);
  Report report = device.dispatch(count);
  call.handle.unsynced.clear();
  if (count > 0 && (device.state() == Device::State::Ready ||
                    device.state() == Device::State::Stopped))
    logOrigins(call.handle);
  // What kernels have printed comes before what Python prints next.
  std::fflush(stdout);
  return json::Object{{"report", describe(call.handle, report)},
                      {"state", static_cast<int>(device.state())}};
}

json::Value chooseSequence(const Call &call) {
  call.handle.device->chooseSequence(call.get<std::string>("name"));
  return nullptr;
}

json::Value finishComparisons(const Call &call) {
  call.handle.device->finish();
  return nullptr;
}

/// Of all dispatches so far, and what the host adds to each.
json::Value countMicroseconds(const Call &call) {
  const Profile &times = orThrow(call.handle.device->internal().times());
  DeviceClock clock = clockOf(*times.device);
  return json::Array{times.cycles / clock.megahertz,
                     clock.dispatchMicroseconds};
}

json::Value predictCapture(const Call &call) {
  Handle &handle = call.handle;
  Device::Capture capture = call.get<bool>("ofLastCall")
                                ? captureOfCall(handle)
                                : handle.device->capture();
  json::Value buffer = nullptr;
  if (handle.traceBuffer)
    buffer = {handle.traceBuffer->argument, handle.traceBuffer->offset};
  return json::Object{{"words", capture.words},
                      {"warnings", listOf(capture.warnings, validUtf8)},
                      {"buffer", std::move(buffer)}};
}

json::Value saveCapture(const Call &call) {
  llvm::raw_string_ostream log(call.handle.log);
  orThrow(writeOutputs(captureOutput(call.get<std::string>("path"),
                                     captureOfCall(call.handle), log)));
  return nullptr;
}

json::Value saveBytes(const Call &call) {
  orThrow(writeOutputs(
      textOutput(call.get<std::string>("path"), std::string(call.text()))));
  return nullptr;
}

json::Value listKernelFiles(const Call &call) {
  return listOf(call.handle.device->kernelFiles(), validUtf8);
}

json::Value keepKernelSource(const Call &call) {
  return validUtf8(keepSource(call.text()));
}

/// The options, with what a saved call in the folder adds.
json::Value readFolder(const Call &call) {
  SavedOptions options = optionsOf(call);
  orThrow(takeSavedCall(call.get<std::string>("folder"), options.session,
                        options.load));
  return options.json();
}

using Method = json::Value (*)(const Call &);

Method methodOf(std::string_view name) {
  static const std::map<std::string_view, Method> methods = {
      {"release", describeRelease},
      {"folder", readFolder},
      {"open", openDesign},
      {"program", takeProgram},
      {"design", describeDesign},
      {"check", checkDesign},
      {"instructions", examineInstructions},
      {"profile", predictTime},
      {"page", makePage},
      {"load", loadDesign},
      {"sequence", nameSequence},
      {"bind", bindArgument},
      {"unsynced", markUnsynced},
      {"dispatch", dispatchDevice},
      {"chooseSequence", chooseSequence},
      {"expect", expectArray},
      {"finish", finishComparisons},
      {"results", describeResults},
      {"origin", describeOrigin},
      {"layout", describeLayout},
      {"microseconds", countMicroseconds},
      {"capture", predictCapture},
      {"saveCapture", saveCapture},
      {"save", saveBytes},
      {"kernelFiles", listKernelFiles},
      {"keepSource", keepKernelSource},
      {"traces", describeTraces},
      {"decode", decodeCapture},
      {"spans", copySpans}};
  return methods.at(name);
}

} // namespace
} // namespace tileproof::python

using tileproof::python::Handle;

Handle *tileproofCreate(const Handle *parent) {
  auto *handle = new Handle;
  if (parent) {
    handle->session = parent->session;
    handle->origins = parent->origins;
  }
  return handle;
}

void tileproofDestroy(Handle *handle) { delete handle; }

const char *tileproofCall(Handle *handle, const char *method,
                          const char *arguments, void *data, size_t bytes) {
  using namespace tileproof;
  json::Object answer;
  try {
    json::Value given = orThrow(json::parse(arguments));
    json::Value value = python::methodOf(method)(
        {*handle, std::move(*given.getAsObject()), data, bytes});
    answer["value"] = std::move(value);
  } catch (const std::bad_alloc &) {
    answer["error"] = "out of memory";
  } catch (const std::exception &error) {
    answer["error"] = validUtf8(error.what());
  }
  answer["log"] = validUtf8(std::exchange(handle->log, {}));
  handle->answer.clear();
  llvm::raw_string_ostream(handle->answer) << json::Value(std::move(answer));
  return handle->answer.c_str();
}
