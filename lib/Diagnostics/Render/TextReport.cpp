#include "Diagnostics/Render/TextReport.h"

#include "Diagnostics/Render/FileMap.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <cstdio>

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

void printEntry(llvm::raw_ostream &out, FileMap::Place place,
                std::string_view label, Colors color, llvm::StringRef message) {
  out.changeColor(Colors::SAVEDCOLOR, /*Bold=*/true) << printable(place.file);
  if (place.at)
    out << ':' << place.at.line << ':' << place.at.column;
  out << ": ";
  out.changeColor(color, /*Bold=*/true) << label << ": ";
  out.resetColor() << printable(message) << '\n';
}

/// Of long lines, it shows the part around `column`.
void printChanged(llvm::raw_ostream &out, char sign, llvm::StringRef lines,
                  size_t column) {
  if (lines.empty())
    return;
  lines.consume_back("\n");
  for (llvm::StringRef line : llvm::split(lines, '\n')) {
    line = line.rtrim('\r');
    size_t begin = column < maxQuoted || line.size() <= maxQuoted
                       ? 0
                       : column - maxQuoted / 2;
    out.changeColor(sign == '-' ? Colors::RED : Colors::GREEN)
        << sign << (begin > 0 ? "..." : "")
        << printable(line.substr(begin, maxQuoted))
        << (line.size() > begin + maxQuoted ? "..." : "");
    out.resetColor() << '\n';
  }
}

/// Shows edits that are on adjoining lines as those lines before and after.
void printHunk(llvm::raw_ostream &out, const SourceText &source,
               std::span<const Edit> edits) {
  llvm::StringRef text = source.text();
  size_t begin = source.offsetOf({edits.front().begin.line, 1});
  size_t done = begin;
  std::string after;
  for (const Edit &edit : edits) {
    after += cat(text.slice(done, source.offsetOf(edit.begin)), edit.text);
    done = source.offsetOf(edit.end);
  }
  Position last = edits.back().end;
  bool wholeLines = last.column == 1 && (after.empty() || after.back() == '\n');
  size_t end = wholeLines ? done : source.offsetOf({last.line + 1, 1});
  after += text.slice(done, end);
  printChanged(out, '-', text.slice(begin, end), edits.front().begin.column);
  printChanged(out, '+', after, edits.front().begin.column);
}

void printFix(llvm::raw_ostream &out, const SourceText &source,
              const FileMap &files, const Fix &fix) {
  std::string_view message = fix.message;
  for (std::span<const Edit> rest = fix.edits; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() &&
           rest[count].begin.line <= rest[count - 1].end.line)
      ++count;
    printEntry(out, files.locate(rest.front().begin), "fix", Colors::GREEN,
               message);
    printHunk(out, source, rest.first(count));
    message = "and also change this";
    rest = rest.subspan(count);
  }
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

void printNotes(llvm::raw_ostream &out, const SourceText &source,
                const FileMap &files, std::span<const Note> notes, OpId shown) {
  for (const Note &note : notes) {
    printEntry(out, files.locate(note.at.start()), "note", Colors::CYAN,
               note.message);
    if (note.at != shown)
      printSource(out, source, note.at.start());
    shown = note.at;
  }
}

void printText(llvm::raw_ostream &out, const SourceText &source,
               const FindingList &report) {
  printText(out, source, FileMap::ofWhole(source), report);
}

void printText(llvm::raw_ostream &out, const SourceText &source,
               const FileMap &files, const FindingList &report) {
  // Standard error would make a system call of every word.
  bool unbuffered = out.GetBufferSize() == 0;
  if (unbuffered)
    out.SetBufferSize(BUFSIZ);
  for (const Finding &finding : report.findings()) {
    printEntry(out, files.locate(finding.at.start()), nameOf(finding.severity),
               colorOf(finding.severity),
               cat(finding.message, " [", nameOf(finding.rule), "]"));
    printSource(out, source, finding.at.start());
    printNotes(out, source, files, finding.notes, finding.at);
    for (const Fix &fix : finding.fixes)
      printFix(out, source, files, fix);
  }
  if (unbuffered)
    out.SetUnbuffered();
}

std::string describeVerdict(const FindingList &report) {
  std::string text(nameOf(report.verdict()));
  // A later hang is only a remark if the design has done all its work.
  auto spent = std::ranges::find_if(report.findings(), [](const Finding &each) {
    return classOf(each.rule) == RuleClass::Deadlock &&
           each.severity == Severity::Remark && each.dispatch > 0;
  });
  if (spent != report.findings().end() && report.verdict() == Verdict::Ok)
    text += spent->dispatch == 1
                ? " (serves one dispatch)"
                : cat(" (serves ", spent->dispatch, " dispatches)");
  if (report.silenced().empty())
    return text;
  bool doubt = report.verdict() == Verdict::Undecided &&
               std::ranges::any_of(report.silenced(), &Silenced::leavesDoubt);
  return cat(text, " (", counted(report.silenced().size(), "finding"),
             " silenced", doubt ? ", and the check could not go on" : "", ")");
}

} // namespace tileproof
