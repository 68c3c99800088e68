// What mlir-aie's compiler adds to a design for an `aie.trace.host_config`, so
// that the traces start, reach the host, and stop.

#ifndef TILEPROOF_ELABORATE_TRACE_HOSTSETUP_H
#define TILEPROOF_ELABORATE_TRACE_HOSTSETUP_H

#include "Elaborate/Trace/TraceLowering.h"

namespace tileproof::trace {

/// A packet flow that keeps its headers, from a unit to the shim's channel.
struct TraceRoute {
  aie::TraceOp op;
  Coord tile;
  /// The n of the switch's port `Trace : n`.
  uint32_t port = 0;
  uint32_t packetId = 0;
};

/// A sequence with traces does this:
///
///  1. at each `aie.trace.start_config`, that trace's `registers.writes()`;
///  2. straight after `after`: `timerWrites`; then the BD is written
///     and pushed on the channel, with a TCT that nothing awaits; then
///     `startWrites`;
///  3. at its end, `stopWrites`.
struct HostSetup {
  aie::TraceHostConfigOp op;
  /// The last `aie.trace.start_config`; null for the start of the sequence.
  mlir::Operation *after = nullptr;

  Coord shim;
  /// The S2MM channels in order of preference. The compiler takes the first
  /// that no flow or allocation has, and refuses the design if there is none.
  static constexpr std::array<uint32_t, 2> channels = {1, 0};
  /// It is taken whether or not the design uses it too.
  static constexpr uint32_t descriptor = 15;

  /// It may be one that the sequence does not declare.
  uint32_t argument = 0;
  /// Within the argument. Both count bytes, and `size` is of whole words.
  uint64_t offset = 0;
  uint64_t size = 0;

  /// One for each `aie.trace` of the device, started or not.
  std::vector<TraceRoute> routes = {};

  /// The lines that the shim fires: the first that any trace listens to.
  std::optional<int32_t> startBroadcast = {};
  std::optional<int32_t> stopBroadcast = {};

  std::vector<RegisterWrite> timerWrites = {};
  std::vector<RegisterWrite> startWrites = {};
  std::vector<RegisterWrite> stopWrites = {};
};

/// The argument that the traces go to, in a sequence that declares so many.
/// Nothing if they follow the data of its last.
std::optional<uint32_t> ownArgumentOf(aie::TraceHostConfigOp op,
                                      size_t declared);

/// `traces` are the sequence's lowered traces. Nothing if the sequence has no
/// `aie.trace.host_config`, or the device no `aie.trace`.
std::optional<HostSetup> describeHostSetup(aie::RuntimeSequenceOp sequence,
                                           const LoweredTraces &traces,
                                           FindingList &report);

} // namespace tileproof::trace

#endif
