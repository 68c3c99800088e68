#include "Findings/JsonReport.h"

#include "llvm/Support/JSON.h"

namespace tileproof {
namespace {

constexpr int formatVersion = 1;

void printString(llvm::json::OStream &json, llvm::StringRef key,
                 llvm::StringRef text) {
  json.attribute(key, llvm::json::isUTF8(text) ? text.str()
                                               : llvm::json::fixUTF8(text));
}

void printMessage(llvm::json::OStream &json, llvm::StringRef message,
                  Position at) {
  printString(json, "message", message);
  // What concerns the whole file is put at its start.
  json.attribute("line", at ? at.line : 1);
  json.attribute("column", at ? at.column : 1);
}

void printFinding(llvm::json::OStream &json, const Finding &finding) {
  printString(json, "rule", nameOf(finding.rule));
  printString(json, "class", nameOf(classOf(finding.rule)));
  printString(json, "severity", nameOf(finding.severity));
  printMessage(json, finding.message, finding.at);
  json.attributeArray("notes", [&] {
    for (const Note &note : finding.notes)
      json.object([&] { printMessage(json, note.message, note.at); });
  });
}

void printFile(llvm::json::OStream &json, const FileReport &file) {
  printString(json, "file", file.file);
  printString(json, "verdict", nameOf(file.report.verdict()));
  json.attributeArray("findings", [&] {
    for (const Finding &finding : file.report.findings())
      json.object([&] { printFinding(json, finding); });
  });
}

} // namespace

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
