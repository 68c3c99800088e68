// Finds the author's line among the frames of an op's `loc(...)`.

#include "Dialect/Reader/Reader.h"

#include "Dialect/Reader/OpTable.h"
#include "Support/Wording.h"

#include "llvm/Support/Regex.h"

namespace tileproof {

/// An author's own folder may be named aie too, so the package is known by
/// where Python installs it, or by its own parts. The frames of Python's
/// standard library come between those of the package.
static bool isInPackage(std::string file) {
  static const llvm::Regex package(
      "(^|/)((site|dist)-packages/aie/|aie/(_mlir_libs|dialects|extras|iron)/|"
      "python/aie/(compiler/|helpers/|utils/|ir\\.py$)|"
      "lib/python3[.0-9]*/[^/]*$)");
  std::ranges::replace(file, '\\', '/');
  return package.match(file);
}

constexpr std::string_view sourceNoteStart = "the op was written at ";

bool isSourceNote(const Note &note) {
  return !note.at && note.message.starts_with(sourceNoteStart);
}

void addSourceNotes(const SourceText &source, FindingList &report) {
  OpTable table(source);
  for (Finding &finding : report.takeFindings()) {
    std::vector<OpTable::Frame> frames;
    if (finding.at)
      frames = table.framesOf(finding.at);
    auto own =
        std::ranges::find_if_not(frames, isInPackage, &OpTable::Frame::file);
    if (!frames.empty()) {
      const OpTable::Frame &frame = own == frames.end() ? frames.front() : *own;
      finding.note({}, cat(sourceNoteStart, frame.file, ":", frame.line));
    }
    report.add(std::move(finding));
  }
}

} // namespace tileproof
