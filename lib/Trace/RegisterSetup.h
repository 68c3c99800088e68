// Reads the trace set-up back from the registers, so that it does not matter
// how a design wrote them.

#ifndef TILEPROOF_TRACE_REGISTERSETUP_H
#define TILEPROOF_TRACE_REGISTERSETUP_H

#include "Trace/Registers.h"
#include "Trace/Setup.h"

namespace tileproof::trace {

/// What the design calls the data of a DMA channel; empty if it has no name.
using ChannelNamer = llvm::function_ref<std::string(
    Coord tile, Direction direction, uint32_t channel)>;

/// Has every unit whose start or events were set. It knows of no kernels.
Setup setupFromRegisters(const TargetModel &device, const Registers &registers,
                         ChannelNamer nameChannel);

} // namespace tileproof::trace

#endif
