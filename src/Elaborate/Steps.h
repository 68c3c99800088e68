// The steps of elaboration, in the order in which they run. Fifos.h has two
// more.

#ifndef TILEPROOF_ELABORATE_STEPS_H
#define TILEPROOF_ELABORATE_STEPS_H

#include "Elaborate/Elaboration.h"

namespace tileproof {

/// Gives every tile value its coordinates. False if some tile has no place.
bool placeTiles(Elaboration &work);

/// Replaces the cores' calls of the design's own functions by their bodies.
void inlineFunctions(Elaboration &work);

/// Adds the buffers and the locks that the design declares.
void declareStorage(Elaboration &work);

/// Takes the channels that the design names by number.
void reserveChannels(Elaboration &work);

/// Gives every buffer its address, as mlir-aie's allocator would.
void assignAddresses(Elaboration &work);

/// Adds the descriptors and tasks of `aie.mem` and its like.
void programDmas(Elaboration &work);

/// Adds the routes of flows, switches and cascades.
void connectStreams(Elaboration &work);

/// Turns a runtime sequence into instructions, with its loops unrolled.
Sequence translateSequence(Elaboration &work, aie::RuntimeSequenceOp sequence);

/// Reports the buffers and locks that a core uses but cannot reach.
void checkCoreReach(Elaboration &work);

/// Brings each core into the form of CoreCode, and outlines it.
void outlineCores(Elaboration &work);

} // namespace tileproof

#endif
