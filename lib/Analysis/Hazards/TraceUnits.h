// The trace units that the host sets up, read from the registers that it
// writes.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_TRACEUNITS_H
#define TILEPROOF_ANALYSIS_HAZARDS_TRACEUNITS_H

#include "Analysis/Hazards/HostActions.h"

namespace tileproof {

/// Whether the instructions give a start event to the unit behind a trace port.
bool startsTrace(const TargetModel &device,
                 std::span<const Instruction> instructions, const Port &port);

/// Finds the units whose packets cannot reach the host.
void findUnroutedTraces(const HostActions &host, FindingList &report);

/// Finds the units that wait for a start which nothing raises.
void findUnstartedTraces(const HostActions &host, FindingList &report);

} // namespace tileproof

#endif
