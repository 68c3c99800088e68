// Looks for small changes of a file that cure its findings. A change is offered
// only once the changed text has been checked like any other file.

#ifndef TILEPROOF_DRIVER_FIXES_CURE_H
#define TILEPROOF_DRIVER_FIXES_CURE_H

#include "Analysis/Search/Check.h"
#include "Diagnostics/SourceText.h"
#include "Elaborate/Design.h"

namespace tileproof {

struct CureOptions {
  /// Those that the report was made with.
  ElaborationOptions elaboration;
  CheckOptions check;
  /// Does to a changed file all that was done to the first. Nothing if that
  /// fails.
  std::function<std::optional<Report>(const SourceText &)> recheck;
  /// The processor time after which no further change is tried.
  double seconds = 0;
};

/// Adds fixes to the findings, and notes on what cannot help. It costs nothing
/// if no finding is of a kind that it knows cures for.
void offerCures(const SourceText &source, const CureOptions &options,
                Report &report);

} // namespace tileproof

#endif
