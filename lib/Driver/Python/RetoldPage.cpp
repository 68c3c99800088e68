#include "Driver/Python/RetoldPage.h"

#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/TextReport.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace json = llvm::json;

namespace tileproof::python {
namespace {

constexpr llvm::StringLiteral dataStart =
    R"(<script type="application/json" id="data">)";
/// Lines before and after one that is named, and the bytes kept of each.
constexpr uint32_t linesAround = 2;
constexpr size_t mostQuotedBytes = 2000;

/// Shows each number of a line to `visit`, which gives the one to keep.
void visitLines(json::Value &value,
                llvm::function_ref<uint32_t(uint32_t)> visit) {
  if (json::Array *array = value.getAsArray())
    for (json::Value &each : *array)
      visitLines(each, visit);
  if (json::Object *object = value.getAsObject())
    for (auto &[key, each] : *object) {
      std::optional<int64_t> line = each.getAsInteger();
      if (line > 0 && llvm::is_contained({"line", "end_line"}, key.str()))
        each = visit(*line);
      else
        visitLines(each, visit);
    }
}

json::Object quoteLines(json::Value &data, const SourceText &text) {
  json::Object lines;
  visitLines(data, [&](uint32_t named) {
    for (uint32_t line = std::max(named, linesAround + 1) - linesAround;
         line <= named + linesAround; ++line)
      lines[cat(line)] =
          validUtf8(printable(text.line(line).take_front(mostQuotedBytes)));
    return named;
  });
  return lines;
}

} // namespace

std::string retellPage(llvm::StringRef html, const FindingList &report,
                       const Origins &origins) {
  auto [before, rest] = html.split(dataStart);
  llvm::StringRef old = rest.take_front(rest.find('<'));
  json::Value data = llvm::cantFail(json::parse(old));
  visitLines(data, [&](uint32_t line) {
    return origins.placeOf(origins.opAround({line, 1})).line;
  });

  std::string text;
  llvm::raw_string_ostream out(text);
  printJson(out, FileReport{origins.text().name(), origins.retell(report)});
  json::Object &fields = *data.getAsObject();
  fields["check"] = llvm::cantFail(json::parse(text));
  fields["command"] = "python";
  fields["file"] = validUtf8(origins.text().name());
  json::Array files;
  for (const FileMap::File &file : origins.files().files)
    files.push_back(json::Object{{"name", validUtf8(file.name)},
                                 {"linesBefore", file.linesBefore}});
  fields["files"] = std::move(files);
  json::Object lines = quoteLines(data, origins.text());
  fields["lines"] = std::move(lines);

  text.clear();
  out << data;
  // As in Page.cpp, nothing in the data may end its element.
  return cat(before, dataStart, llvm::join(llvm::split(text, '<'), "\\u003c"),
             rest.drop_front(old.size()));
}

} // namespace tileproof::python
