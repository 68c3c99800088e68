// Streams that leave the way to a router.

#ifndef TILEPROOF_ELABORATE_ROUTES_FLOWS_H
#define TILEPROOF_ELABORATE_ROUTES_FLOWS_H

#include "Elaborate/Elaboration.h"

namespace tileproof {

/// The switch's port of a channel or of a core's stream.
Junction junctionOf(const Port &port);
Junction junctionOf(Coord tile, aie::WireBundle bundle, int64_t channel);

/// Reports a port that has a circuit already.
void addFlow(Elaboration &work, const Junction &from, const Junction &to,
             OpId at);
void addPacketFlow(Elaboration &work, const Junction &from, const Junction &to,
                   Hop::Match match, OpId at,
                   std::optional<bool> keepsHeader = {});

/// Takes the id that is asked for, or else one that no flow has.
PacketHeader takePacketId(Elaboration &work, aie::PacketInfoAttr wanted);

/// Whether an output drops headers, as mlir-aie sets it for an NPU.
bool dropsHeader(const Junction &output, std::optional<bool> keepsHeader);

} // namespace tileproof

#endif
