// The report as one HTML file that loads nothing. All that comes from the user
// goes into it as JSON, which the scripts in Page/ turn into text nodes.

#ifndef TILEPROOF_DRIVER_HTML_PAGE_H
#define TILEPROOF_DRIVER_HTML_PAGE_H

#include "Diagnostics/SourceText.h"
#include "Driver/Html/Lanes.h"
#include "Driver/Html/Layouts.h"

namespace tileproof::page {

/// Each part may be absent.
struct Page {
  /// Such as "check", and the file that it was given.
  std::string command;
  std::string file;

  /// What the findings and the layouts refer to.
  const SourceText *source = nullptr;
  const FindingList *report = nullptr;
  std::vector<Layout> layouts = {};

  /// Sentences for the top of the page.
  std::vector<std::string> headlines = {};
  std::vector<std::string> warnings = {};
  /// Tables, as the terminal shows them.
  std::string figures = {};
  std::deque<LaneGroup> timeline = {};
  /// A sentence on how its measured and predicted clocks are related.
  std::string alignment = {};

  void write(llvm::raw_ostream &out) const;
};

} // namespace tileproof::page

#endif
