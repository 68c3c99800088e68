// Turns `aie.trace` and `aie.trace.config` ops into register values, as
// mlir-aie's compiler does. HostSetup.h has the host's side of the set-up.

#ifndef TILEPROOF_ELABORATE_TRACE_TRACELOWERING_H
#define TILEPROOF_ELABORATE_TRACE_TRACELOWERING_H

#include "Diagnostics/Finding.h"
#include "Dialect/IR/TileOps.h"
#include "Dialect/IR/TraceOps.h"
#include "Trace/Registers.h"

namespace tileproof::trace {

/// What the host raises in the shim that receives the traces.
constexpr llvm::StringRef hostStartEvent = "USER_EVENT_1";
constexpr llvm::StringRef hostStopEvent = "USER_EVENT_0";

struct LoweredTrace {
  UnitId unit;
  Registers registers = {};
  /// Only for an `aie.trace`, as are the broadcast lines.
  uint32_t packetId = 0;
  /// With one, the host's side makes the start reset the unit's timer.
  std::optional<int32_t> startBroadcast = {};
  std::optional<int32_t> stopBroadcast = {};
  /// The author's own name for each slot, or nothing.
  std::array<std::string, slotCount> labels = {};
};

/// By symbol.
using LoweredTraces = std::map<std::string, LoweredTrace>;

/// Lowers every trace of the device that `sequence` is in, started or not. What
/// cannot be lowered is reported, and left out of the registers.
LoweredTraces lowerTraces(aie::RuntimeSequenceOp sequence,
                          const llvm::DenseMap<mlir::Value, Coord> &tiles,
                          FindingList &report);

} // namespace tileproof::trace

#endif
