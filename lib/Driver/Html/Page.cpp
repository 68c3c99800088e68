#include "Driver/Html/Page.h"

#include "Analysis/Hangs/WaitGraph.h"
#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/TextReport.h"
#include "Driver/Html/ArrayData.h"
#include "Driver/Html/ChainData.h"
#include "Driver/Html/PageParts.inc"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

#include <set>

namespace json = llvm::json;

namespace tileproof::page {
namespace {

/// Lines before and after a finding's, and the bytes that are kept of each.
constexpr uint32_t context = 2;
constexpr size_t mostLineBytes = 2000;

const FindingList *shownReport(const Page &page) {
  return page.program ? &page.program->report : page.report;
}

uint32_t shownLine(const Page &page, uint32_t lineOfDesign) {
  return page.program && lineOfDesign > 0 ? page.program->lineOf(lineOfDesign)
                                          : lineOfDesign;
}

void showLines(const Page &page, json::Value &data) {
  if (json::Array *array = data.getAsArray())
    for (json::Value &each : *array)
      showLines(page, each);
  if (json::Object *object = data.getAsObject())
    for (auto &[key, each] : *object) {
      if (std::optional<int64_t> line = each.getAsInteger();
          line && key == "line")
        each = shownLine(page, *line);
      else
        showLines(page, each);
    }
}

/// For data in which each "line" is one of the design.
json::Value withShownLines(const Page &page, json::Value data) {
  if (page.program)
    showLines(page, data);
  return data;
}

/// The page holds only the lines that it shows.
std::set<uint32_t> quotedLines(const Page &page) {
  std::set<uint32_t> lines;
  if (!page.report)
    return lines;
  auto quote = [&](uint32_t first, uint32_t last) {
    for (uint32_t line = first; line <= last; ++line)
      lines.insert(line);
  };
  for (const Finding &finding : shownReport(page)->findings()) {
    if (uint32_t line = finding.at.start().line)
      quote(line - std::min(context, line), line + context);
    for (const Note &note : finding.notes)
      lines.insert(note.at.start().line);
    for (const Fix &fix : finding.fixes)
      for (const Edit &edit : fix.edits)
        quote(edit.begin.line, edit.end.line);
  }
  for (const Finding &finding : page.report->findings())
    if (const WaitGraph *hang = finding.facts.waits.get())
      for (const WaitNode &node :
           llvm::ArrayRef(hang->nodes).take_front(hang->chainLength))
        lines.insert(shownLine(page, node.at.start().line));
  lines.erase(0);
  return lines;
}

void printLines(json::OStream &json, const Page &page) {
  const SourceText &source = page.program ? page.program->text : *page.source;
  uint32_t last = source.positionAt(source.text().rtrim().size()).line;
  for (uint32_t line : quotedLines(page))
    if (line <= last)
      json.attribute(
          cat(line),
          validUtf8(printable(source.line(line).take_front(mostLineBytes))));
}

void printFiles(json::OStream &json, const FileMap &map) {
  for (const FileMap::File &file : map.files)
    json.value(json::Object{{"name", validUtf8(file.name)},
                            {"linesBefore", file.linesBefore}});
}

void printSentences(json::OStream &json, llvm::StringRef key,
                    llvm::ArrayRef<std::string> sentences) {
  json.attributeArray(key, [&] {
    for (const std::string &sentence : sentences)
      json.value(validUtf8(sentence));
  });
}

void printData(json::OStream &json, const Page &page) {
  std::string file = page.program ? page.program->text.name() : page.file;
  json.attribute("command", page.program ? "python" : page.command);
  json.attribute("file", validUtf8(file));
  if (page.program)
    json.attributeArray("files",
                        [&] { printFiles(json, page.program->files); });
  printSentences(json, "headlines", page.headlines);
  printSentences(json, "warnings", page.warnings);
  json.attribute("elements", withShownLines(page, json::Array(page.elements)));
  json.attribute("figures", validUtf8(page.figures));
  if (page.source)
    json.attributeObject("lines", [&] { printLines(json, page); });
  if (page.report) {
    json.attributeBegin("check");
    json.rawValue([&](llvm::raw_ostream &out) {
      printJson(out, FileReport{file, *shownReport(page)});
    });
    json.attributeEnd();
    json.attribute("chains", withShownLines(page, chainData(*page.report)));
  }
  json.attributeArray("arrays", [&] {
    for (const Layout &layout : page.layouts)
      json.value(withShownLines(page, arrayData(layout)));
  });
  json.attribute("alignment", page.alignment);
  json.attributeArray("timeline", [&] {
    for (const LaneGroup &group : page.timeline)
      group.print(json);
  });
}

} // namespace

void Page::write(llvm::raw_ostream &out) const {
  std::string data;
  llvm::raw_string_ostream stream(data);
  json::OStream json(stream);
  json.object([&] { printData(json, *this); });

  out << "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
         "'none'; style-src 'unsafe-inline'; script-src 'sha256-"
      << llvm::encodeBase64(
             llvm::SHA256::hash(llvm::arrayRefFromStringRef(scriptText)))
      << "'\">\n<style>\n"
      << styleText << "</style>\n"
      << bodyText << R"(<script type="application/json" id="data">)";
  // Only a string can hold this sign, and without it nothing ends the element.
  llvm::interleave(llvm::split(data, '<'), out, "\\u003c");
  out << "</script>\n<script>" << scriptText << "</script>\n</html>\n";
}

} // namespace tileproof::page
