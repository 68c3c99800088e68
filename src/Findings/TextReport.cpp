#include "Findings/TextReport.h"

#include "Support/Wording.h"

#include <algorithm>

namespace tileproof {
namespace {

using Colors = llvm::raw_ostream::Colors;

/// Lines of initial values run to megabytes; this much of one is shown.
constexpr size_t maxQuoted = 160;

Colors colorOf(Severity severity) {
  if (severity == Severity::Error)
    return Colors::RED;
  return severity == Severity::Warning ? Colors::MAGENTA : Colors::BLUE;
}

/// Blanks that take as much room on a terminal as `text`.
std::string blanksUnder(llvm::StringRef text) {
  std::string blanks;
  for (char byte : text) {
    bool continuation = (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
    if (!continuation)
      blanks += byte == '\t' ? '\t' : ' ';
  }
  return blanks;
}

void printSource(llvm::raw_ostream &out, const SourceText &source,
                 Position at) {
  llvm::StringRef line = source.line(at.line);
  if (line.empty())
    return;
  size_t caret = std::min<size_t>(std::max(at.column, 1U) - 1, line.size());
  size_t begin = caret < maxQuoted ? 0 : caret - maxQuoted / 2;
  std::string before =
      cat(begin > 0 ? "..." : "", printable(line.slice(begin, caret)));
  out << before << printable(line.slice(caret, begin + maxQuoted))
      << (line.size() > begin + maxQuoted ? "..." : "") << '\n'
      << blanksUnder(before);
  out.changeColor(Colors::GREEN, /*Bold=*/true) << '^';
  out.resetColor() << '\n';
}

void printEntry(llvm::raw_ostream &out, const SourceText &source, Position at,
                std::string_view label, Colors color, llvm::StringRef message) {
  out.changeColor(Colors::SAVEDCOLOR, /*Bold=*/true)
      << printable(source.name());
  if (at)
    out << ':' << at.line << ':' << at.column;
  out << ": ";
  out.changeColor(color, /*Bold=*/true) << label << ": ";
  out.resetColor() << printable(message) << '\n';
}

} // namespace

std::string printable(llvm::StringRef text) {
  std::string safe = text.str();
  std::ranges::replace_if(
      safe,
      [](unsigned char byte) {
        return (byte < ' ' && byte != '\t') || byte == '\x7F';
      },
      '?');
  return safe;
}

void printText(llvm::raw_ostream &out, const SourceText &source,
               const Report &report) {
  for (const Finding &finding : report.findings()) {
    printEntry(out, source, finding.at, nameOf(finding.severity),
               colorOf(finding.severity),
               cat(finding.message, " [", nameOf(finding.rule), "]"));
    printSource(out, source, finding.at);
    Position shown = finding.at;
    for (const Note &note : finding.notes) {
      printEntry(out, source, note.at, "note", Colors::CYAN, note.message);
      if (note.at != shown)
        printSource(out, source, note.at);
      shown = note.at;
    }
  }
}

} // namespace tileproof
