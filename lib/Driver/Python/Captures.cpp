// The methods of the Python package that have to do with traces.

#include "Diagnostics/Render/JsonReport.h"
#include "Driver/Answers.h"
#include "Driver/LoadedDesign.h"
#include "Driver/Python/Handle.h"
#include "Trace/Spans.h"

namespace json = llvm::json;

namespace tileproof::python {
namespace {

class TraceBufferWatcher final : public Observer {
public:
  explicit TraceBufferWatcher(std::optional<Handle::TraceBuffer> &found)
      : found(found) {}

  void taskPushed(const Channel &channel) override {
    if (!channel.takesTrace())
      return;
    for (const BufferDescriptor *descriptor : channel.lastChain())
      if (auto argument = HostAddress::argumentOf(descriptor->address))
        if (uint64_t offset = HostAddress::offsetOf(descriptor->address);
            !found || (found->argument == *argument && offset < found->offset))
          found = {*argument, offset};
  }

private:
  std::optional<Handle::TraceBuffer> &found;
};

trace::DesignTrace tracesOf(const Handle &handle) {
  FindingList leftToCheck;
  return handle.session
             ? orThrow(handle.session->internal().readTraces(leftToCheck))
             : trace::DesignTrace();
}

void visitSpans(const trace::Unit &unit,
                llvm::function_ref<void(const trace::Span &)> visit) {
  if (unit.mode == trace::Mode::EventTime)
    forEachSpanInOrder(unit, visit);
}

} // namespace

void watchTraceBuffer(Handle &handle) {
  orThrow(handle.device->internal().observe(
      std::make_unique<TraceBufferWatcher>(handle.traceBuffer)));
}

void noteCallStart(Handle &handle) {
  if (!handle.traceBuffer || handle.device->state() != Device::State::Ready)
    return;
  const Profile &times = orThrow(handle.device->internal().times());
  handle.callStart = {times.cycles, times.traceWords};
}

Device::Capture captureOfCall(Handle &handle) {
  Recording recording =
      record(orThrow(handle.device->internal().times()), handle.callStart);
  return {std::move(recording.words), std::move(recording.warnings)};
}

json::Value describeTraces(const Call &call) {
  trace::DesignTrace traces = tracesOf(call.handle);
  json::Array writes;
  for (const trace::RegisterWrite &write : traces.started.writes())
    writes.push_back(json::Object{{"column", write.tile.column},
                                  {"row", write.tile.row},
                                  {"address", write.address},
                                  {"value", write.value}});
  return json::Object{{"units", traces.setup.size()},
                      {"writes", std::move(writes)}};
}

json::Value decodeCapture(const Call &call) {
  auto path = call.get<std::string>("path");
  trace::CaptureFile file =
      path.empty() ? trace::CaptureFile({static_cast<uint32_t *>(call.data),
                                         call.bytes / sizeof(uint32_t)})
                   : orThrow(trace::CaptureFile::read(path));
  call.handle.capture = orThrow(CaptureSummary::decode(
      std::move(file),
      {tracesOf(call.handle).setup, call.get<std::optional<int>>("columnShift"),
       call.get<unsigned>("run")}));
  json::Array units;
  for (const trace::Unit &unit : call.handle.capture->capture.units) {
    json::Array slots;
    for (unsigned slot = 0; slot < slotCount; ++slot)
      slots.push_back(validUtf8(unit.setup.slotName(slot)));
    size_t spans = 0;
    visitSpans(unit, [&](const trace::Span &) { ++spans; });
    auto [tile, kind] = unit.header.unit;
    units.push_back(json::Object{{"column", tile.column},
                                 {"row", tile.row},
                                 {"kind", std::string(trace::unitName(kind))},
                                 {"mode", std::string(nameOf(unit.mode))},
                                 {"slots", std::move(slots)},
                                 {"spans", spans}});
  }
  return json::Object{
      {"units", std::move(units)},
      {"warnings", json::Array(llvm::map_range(
                       call.handle.capture->summary.warnings, validUtf8))}};
}

/// As rows of three 64-bit numbers: the slot, the start and the end.
json::Value copySpans(const Call &call) {
  using Row = std::array<uint64_t, 3>;
  std::span<Row> rows(static_cast<Row *>(call.data), call.bytes / sizeof(Row));
  size_t done = 0;
  visitSpans(call.handle.capture->capture.units.at(call.get<unsigned>("unit")),
             [&](const trace::Span &span) {
               if (done < rows.size())
                 rows[done++] = {span.slot, span.time.start, span.time.end};
             });
  return nullptr;
}

} // namespace tileproof::python
