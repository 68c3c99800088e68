// Finds kernel calls: from a kernel's event0() to its event1().

#ifndef TILEPROOF_TRACE_CALLS_H
#define TILEPROOF_TRACE_CALLS_H

#include "Trace/Readers.h"

namespace tileproof::trace {

/// The markers that make no call whose length is known.
struct BrokenCalls {
  /// Calls that touch an overrun or the end of a capture without a stop frame.
  /// A marker may have been lost there.
  uint64_t atGaps = 0;
  /// Markers without a partner, where nothing was lost.
  uint64_t loneMarkers = 0;
};

/// Whether the unit is known to trace both markers, in event-time mode.
bool marksCalls(const Unit &unit);

/// Visits each whole call; `count` of the same length follow back to back.
BrokenCalls
forEachCall(const Unit &unit,
            llvm::function_ref<void(Interval first, uint64_t count)> visit);

} // namespace tileproof::trace

#endif
