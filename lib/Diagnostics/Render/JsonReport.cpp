#include "Diagnostics/Render/JsonReport.h"

#include "llvm/Support/JSON.h"

namespace tileproof {
namespace {

constexpr int formatVersion = 1;

void printString(llvm::json::OStream &json, llvm::StringRef key,
                 llvm::StringRef text) {
  json.attribute(key, validUtf8(text));
}

void printMessage(llvm::json::OStream &json, llvm::StringRef message,
                  Position at) {
  printString(json, "message", message);
  // What concerns the whole file is put at its start.
  json.attribute("line", at ? at.line : 1);
  json.attribute("column", at ? at.column : 1);
}

void printFix(llvm::json::OStream &json, const Fix &fix) {
  printString(json, "message", fix.message);
  json.attributeArray("edits", [&] {
    for (const Edit &edit : fix.edits)
      json.object([&] {
        json.attribute("line", edit.begin.line);
        json.attribute("column", edit.begin.column);
        json.attribute("end_line", edit.end.line);
        json.attribute("end_column", edit.end.column);
        printString(json, "text", edit.text);
      });
  });
}

void printFinding(llvm::json::OStream &json, const Finding &finding) {
  printString(json, "rule", nameOf(finding.rule));
  printString(json, "class", nameOf(classOf(finding.rule)));
  printString(json, "severity", nameOf(finding.severity));
  printMessage(json, finding.message, finding.at.start());
  json.attributeArray("notes", [&] {
    for (const Note &note : finding.notes)
      json.object([&] { printMessage(json, note.message, note.at.start()); });
  });
  json.attributeArray("fixes", [&] {
    for (const Fix &fix : finding.fixes)
      json.object([&] { printFix(json, fix); });
  });
}

void printFile(llvm::json::OStream &json, const FileReport &file) {
  printString(json, "file", file.file);
  printString(json, "verdict", nameOf(file.report.verdict()));
  json.attributeArray("findings", [&] {
    for (const Finding &finding : file.report.findings())
      json.object([&] { printFinding(json, finding); });
  });
  json.attributeArray("silenced", [&] {
    for (const Silenced &silenced : file.report.silenced())
      json.object([&] { printFinding(json, silenced.finding); });
  });
  if (file.profile != nullptr)
    json.attribute("profile", file.profile);
  if (file.results != nullptr)
    json.attribute("results", file.results);
}

} // namespace

std::string validUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

void printJson(llvm::raw_ostream &out, llvm::ArrayRef<FileReport> files) {
  llvm::json::OStream json(out, /*IndentSize=*/2);
  json.object([&] {
    json.attribute("version", formatVersion);
    json.attributeArray("files", [&] {
      for (const FileReport &file : files)
        json.object([&] { printFile(json, file); });
    });
  });
  out << '\n';
}

} // namespace tileproof
