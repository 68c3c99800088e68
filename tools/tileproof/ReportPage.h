// --report, for each command that has it.

#ifndef TILEPROOF_TOOL_REPORTPAGE_H
#define TILEPROOF_TOOL_REPORTPAGE_H

#include "Driver/Html/Page.h"
#include "Profiler.h"
#include "Support/Files/OutputFiles.h"
#include "Trace/Summary.h"

namespace tileproof {

/// What a command knows besides its findings.
struct PageExtras {
  const trace::Summary *measured = nullptr;
  const Profiled *profiled = nullptr;
  /// Whether to make a prediction if there is none yet.
  bool predicts = true;
  bool parametersAreZero = false;
  /// Its other files, which are written with the page or not at all.
  llvm::ArrayRef<Output> files = {};
};

/// Adds the design of `page.source`, if that has one which fits, and writes the
/// page. Of several devices, it shows the one with the first finding.
llvm::Error writeReportPage(const std::string &path, page::Page page,
                            const Choice &choice, const PageExtras &extras);

} // namespace tileproof

#endif
