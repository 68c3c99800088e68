// What the compiler adds to a design for its `aie.trace` ops.

#ifndef TILEPROOF_ELABORATE_TRACE_TRACING_H
#define TILEPROOF_ELABORATE_TRACE_TRACING_H

#include "Elaborate/Trace/HostSetup.h"
#include "Sim/Instruction.h"

namespace tileproof {

struct Tracing {
  trace::LoweredTraces traces;
  /// Empty if the sequence has none, or no channel is free for it.
  std::optional<trace::HostSetup> host = {};
  Port channel = {};
  /// What the units have no register for, and `traces` leave out.
  FindingList faults = {};
};

} // namespace tileproof

#endif
