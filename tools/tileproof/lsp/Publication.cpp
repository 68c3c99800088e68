#include "lsp/Publication.h"

#include "Diagnostics/Render/JsonReport.h"

#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;
namespace json = llvm::json;

namespace tileproof::lsp {

static Position placeOf(const json::Object &object, const std::string &prefix) {
  auto number = [&](const char *name) {
    return static_cast<uint32_t>(object.getInteger(prefix + name).value_or(1));
  };
  return {number("line"), number("column")};
}

static std::string textOf(const json::Object &object, StringRef name) {
  return object.getString(name).value_or("").str();
}

static std::vector<const json::Object *> listOf(const json::Object &object,
                                                StringRef name) {
  std::vector<const json::Object *> all;
  if (const json::Array *list = object.getArray(name))
    for (const json::Value &each : *list)
      if (const json::Object *item = each.getAsObject())
        all.push_back(item);
  return all;
}

/// A finding has only a start, so the word there is marked.
static llvm::lsp::Range rangeOf(const json::Object &object,
                                const Document &document) {
  return document.rangeOf(document.wordAt(placeOf(object, "")));
}

static json::Object diagnosticOf(const json::Object &finding,
                                 const Document &document,
                                 const std::string &uri) {
  using llvm::lsp::DiagnosticSeverity;
  json::Array related;
  for (const json::Object *note : listOf(finding, "notes"))
    related.push_back(json::Object{
        {"location",
         json::Object{{"uri", uri}, {"range", rangeOf(*note, document)}}},
        {"message", textOf(*note, "message")}});
  auto severity =
      llvm::StringSwitch<DiagnosticSeverity>(textOf(finding, "severity"))
          .Case("error", DiagnosticSeverity::Error)
          .Case("warning", DiagnosticSeverity::Warning)
          .Default(DiagnosticSeverity::Information);
  return json::Object{{"range", rangeOf(finding, document)},
                      {"severity", static_cast<int>(severity)},
                      {"source", "tileproof"},
                      {"code", textOf(finding, "rule")},
                      {"message", textOf(finding, "message")},
                      {"relatedInformation", std::move(related)}};
}

static json::Object actionOf(const json::Object &fix, const Document &document,
                             const std::string &uri) {
  std::vector<llvm::lsp::TextEdit> edits;
  for (const json::Object *edit : listOf(fix, "edits"))
    edits.push_back({{document.toEditor(placeOf(*edit, "")),
                      document.toEditor(placeOf(*edit, "end_"))},
                     textOf(*edit, "text")});
  return json::Object{
      {"title", textOf(fix, "message")},
      {"kind", "quickfix"},
      {"edit", json::Object{{"changes", json::Object{{uri, edits}}}}}};
}

Publication publicationOf(const Outcome &run, const Document &document,
                          const std::string &uri) {
  json::Value report =
      llvm::expectedToOptional(json::parse(run.output)).value_or(nullptr);
  std::vector<const json::Object *> files;
  if (const json::Object *whole = report.getAsObject())
    files = listOf(*whole, "files");
  Publication result;
  if (files.empty()) {
    StringRef why = StringRef(run.complaints).split('\n').first;
    why.consume_front("tileproof: error: ");
    result.diagnostics.push_back(diagnosticOf(
        json::Object{{"severity", "warning"},
                     {"message", validUtf8(("not checked: " + why).str())}},
        document, uri));
    return result;
  }
  for (const json::Object *finding : listOf(*files.front(), "findings")) {
    if (result.diagnostics.size() == mostDiagnostics) {
      result.diagnostics.push_back(diagnosticOf(
          json::Object{
              {"message",
               "there are more findings; 'tileproof check' lists them all"}},
          document, uri));
      break;
    }
    json::Object diagnostic = diagnosticOf(*finding, document, uri);
    std::vector<int> lines = {rangeOf(*finding, document).start.line};
    for (const json::Object *note : listOf(*finding, "notes"))
      lines.push_back(rangeOf(*note, document).start.line);
    for (const json::Object *fix : listOf(*finding, "fixes")) {
      json::Object action = actionOf(*fix, document, uri);
      action["diagnostics"] = json::Array{json::Object(diagnostic)};
      result.fixes.push_back({lines, std::move(action)});
    }
    result.diagnostics.push_back(std::move(diagnostic));
  }
  return result;
}

} // namespace tileproof::lsp
