// Turns `aie.trace` and `aie.trace.config` ops into register values, as
// mlir-aie's compiler does. The host's side of the set-up is not among them.

#ifndef TILEPROOF_TRACEDESIGN_TRACELOWERING_H
#define TILEPROOF_TRACEDESIGN_TRACELOWERING_H

#include "Dialect/TraceOps.h"
#include "Findings/Finding.h"
#include "Trace/Registers.h"

namespace tileproof::trace {

struct LoweredTrace {
  UnitId unit;
  Registers registers = {};
  /// Whether the host's side makes the start event reset the unit's timer.
  bool resetsTimer = false;
  /// The author's own name for each slot, or nothing.
  std::array<std::string, slotCount> labels = {};
};

/// By symbol.
using LoweredTraces = std::map<std::string, LoweredTrace>;

/// Lowers every trace of the device that `sequence` is in, started or not. What
/// cannot be lowered is reported, and left out of the registers.
LoweredTraces lowerTraces(aie::RuntimeSequenceOp sequence,
                          const llvm::DenseMap<mlir::Value, Coord> &tiles,
                          Report &report);

} // namespace tileproof::trace

#endif
