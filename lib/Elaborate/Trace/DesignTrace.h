// How a design sets its trace units up, by `aie.trace` ops or by writing their
// registers itself.

#ifndef TILEPROOF_ELABORATE_TRACE_DESIGNTRACE_H
#define TILEPROOF_ELABORATE_TRACE_DESIGNTRACE_H

#include "Elaborate/Design.h"
#include "Trace/Registers.h"
#include "Trace/Setup.h"

namespace tileproof::trace {

struct DesignTrace {
  /// What the sequence's `aie.trace.start_config` ops write.
  Registers started;
  /// With the raw writes too, and in the design's own names.
  Setup setup;
};

/// Reads the sequence that `options` names, or else the first that sets up a
/// trace. Faults of the trace ops go to `report`. The design may be rewritten.
DesignTrace readDesignTrace(llvm::ArrayRef<aie::DeviceOp> devices,
                            ElaborationOptions options, FindingList &report);

} // namespace tileproof::trace

#endif
