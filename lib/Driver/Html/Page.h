// The report as one HTML file that loads nothing. All that comes from the user
// goes into it as JSON, which the scripts in Page/ turn into text nodes.

#ifndef TILEPROOF_DRIVER_HTML_PAGE_H
#define TILEPROOF_DRIVER_HTML_PAGE_H

#include "Analysis/Hangs/WaitGraph.h"
#include "Diagnostics/SourceText.h"
#include "Driver/Html/Lanes.h"

namespace tileproof::page {

/// A design as it lies on the array.
struct Layout {
  std::string deviceName;
  const Configuration &configuration;
  const Sequence &sequence;
  /// Those whose place is known.
  std::vector<Buffer> stacks = {};
  /// By the index of the finding that tells of each.
  std::map<size_t, WaitGraph> hangs = {};
};

/// Each part may be absent.
struct Page {
  /// Such as "check", and the file that it was given.
  std::string command;
  std::string file;

  /// What the findings and the layout refer to.
  const SourceText *source = nullptr;
  const FindingList *report = nullptr;
  const Layout *layout = nullptr;

  /// Sentences for the top of the page.
  std::vector<std::string> headlines = {};
  std::vector<std::string> warnings = {};
  /// Tables, as the terminal shows them.
  std::string figures = {};
  std::deque<LaneGroup> timeline = {};

  /// The layouts of objects, as Data/DataJson.h gives them.
  llvm::json::Array elements = {};

  void write(llvm::raw_ostream &out) const;
};

} // namespace tileproof::page

#endif
