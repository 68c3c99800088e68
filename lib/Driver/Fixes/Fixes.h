// Looks for small changes of a file that fix its findings. A change is offered
// only once the changed text has been checked like any other file.

#ifndef TILEPROOF_DRIVER_FIXES_FIXES_H
#define TILEPROOF_DRIVER_FIXES_FIXES_H

#include "Analysis/Search/Check.h"
#include "Diagnostics/SourceText.h"
#include "Elaborate/Design.h"

namespace tileproof {

struct FixOptions {
  /// Those that the report was made with.
  ElaborationOptions elaboration;
  CheckOptions check;
  /// Does to a changed file all that was done to the first. Nothing if that
  /// fails.
  std::function<std::optional<FindingList>(const SourceText &)> recheck;
  /// The processor time after which no further change is tried.
  double seconds = 0;
  std::optional<CompilerVersion> compiler;
};

/// Adds fixes to the findings, and notes on what cannot help. It costs nothing
/// if no finding is of a kind that it knows fixes for.
void offerFixes(const SourceText &source, const FixOptions &options,
                FindingList &report);

} // namespace tileproof

#endif
