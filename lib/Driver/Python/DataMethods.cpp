// The methods that show the data inside the array. Under `tileproof python`
// they speak of the program's lines.

#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/TextReport.h"
#include "Driver/Data/DataJson.h"
#include "Driver/Pipeline.h"
#include "Driver/Python/Handle.h"

namespace tileproof::python {
namespace {

ElementLayout layoutIn(Handle &handle, const std::string &name) {
  ElementLayout layout = handle.session->layout(name);
  if (handle.origins)
    layout.text = handle.origins->reword(layout.text);
  return layout;
}

Origin originIn(Handle &handle, const std::string &element) {
  Origin origin = handle.device->origin(element);
  const Origins *program = handle.origins.get();
  if (!program)
    return origin;
  std::vector<Note> notes;
  for (auto &[at, message] : origin.steps) {
    Position place = program->placeOf(Position{at.line, at.column});
    at = {place.line, place.column};
    message = program->reword(message);
    notes.push_back({place, message});
  }
  origin.text.resize(origin.text.find('\n') + 1);
  llvm::raw_string_ostream out(origin.text);
  printNotes(out, program->text(), program->files(), notes);
  return origin;
}

} // namespace

void takeDataRequests(Handle &handle, LoadOptions &options) {
  for (const std::string &name : std::exchange(options.layouts, {}))
    handle.log += layoutIn(handle, name).text;
  handle.elements = std::exchange(options.origins, {});
  options.keepsHistory |= !handle.elements.empty();
  options.runsIfFaulty |= !handle.elements.empty();
}

void logOrigins(Handle &handle) {
  for (const std::string &element : handle.elements)
    handle.log += originIn(handle, element).text;
}

llvm::json::Value describeLayout(const Call &call) {
  return layoutIn(call.handle, call.get<std::string>("name"));
}

llvm::json::Value describeOrigin(const Call &call) {
  Handle &handle = call.handle;
  llvm::json::Value origin = originIn(handle, call.get<std::string>("element"));
  FileMap map = handle.origins
                    ? handle.origins->files()
                    : FileMap::ofWhole(*handle.session->internal().source);
  llvm::json::Array files;
  for (const FileMap::File &file : map.files)
    files.push_back(llvm::json::Array{validUtf8(file.name), file.linesBefore});
  (*origin.getAsObject())["files"] = std::move(files);
  return origin;
}

llvm::json::Value expectArray(const Call &call) {
  call.handle.device->expect(call.get<std::string>("name"),
                             call.get<std::string>("file"));
  return nullptr;
}

llvm::json::Value describeResults(const Call &call) {
  const Device &device = *call.handle.device;
  return llvm::json::Object{{"dumps", device.dumps()},
                            {"comparisons", device.comparisons()}};
}

} // namespace tileproof::python
