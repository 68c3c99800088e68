// The report as one HTML file that loads nothing. All that comes from the user
// goes into it as JSON, which the scripts in Page/ turn into text nodes.

#ifndef TILEPROOF_DRIVER_HTML_PAGE_H
#define TILEPROOF_DRIVER_HTML_PAGE_H

#include "Diagnostics/Render/FileMap.h"
#include "Diagnostics/SourceText.h"
#include "Driver/Html/Lanes.h"
#include "Driver/Html/Layouts.h"

#include <functional>

namespace tileproof::page {

/// The Python that built a design, which a page then shows in its place.
struct Program {
  const SourceText &text;
  const FileMap &files;
  /// The design's findings, in their order, told in terms of `text`.
  FindingList report;
  /// The line of `text` that a line of the design comes from.
  std::function<uint32_t(uint32_t)> lineOf;
};

/// Each part may be absent.
struct Page {
  /// Such as "check", and the file that it was given.
  std::string command;
  std::string file;

  /// What the findings and the layouts refer to.
  const SourceText *source = nullptr;
  const FindingList *report = nullptr;
  const Program *program = nullptr;
  std::vector<Layout> layouts = {};

  /// Sentences for the top of the page.
  std::vector<std::string> headlines = {};
  std::vector<std::string> warnings = {};
  /// Tables, as the terminal shows them.
  std::string figures = {};
  std::deque<LaneGroup> timeline = {};
  /// A sentence on how its measured and predicted clocks are related.
  std::string alignment = {};

  /// The layouts of objects, as Data/DataJson.h gives them.
  llvm::json::Array elements = {};

  void write(llvm::raw_ostream &out) const;
};

} // namespace tileproof::page

#endif
