// The steps of elaboration, in the order in which they run. Fifos.h and
// Endpoints.h have more.

#ifndef TILEPROOF_ELABORATE_STEPS_H
#define TILEPROOF_ELABORATE_STEPS_H

#include "Elaborate/Elaboration.h"

namespace tileproof {

class Loads;

/// Runs the steps up to `checkCoreReach`. False if it could not get past
/// `placeTiles`.
bool configureDevice(Elaboration &work);

/// Reports the loops that release more objects than their core can hold.
void checkReleases(Elaboration &work, aie::CoreOp core);

/// Gives every tile value its coordinates. False if some tile has no place.
bool placeTiles(Elaboration &work);

/// Replaces the cores' calls of the design's own functions by their bodies.
void inlineFunctions(Elaboration &work);

/// Gives the cores their scratchpad parameters, and makes them wait for those.
void passParameters(Elaboration &work);

/// Adds the buffers and the locks that the design declares.
void declareStorage(Elaboration &work);

/// Takes the channels that the design names by number.
void reserveChannels(Elaboration &work);

/// Adds the flows that the design spells out.
void readFlows(Elaboration &work);

/// Moves the objects that their mem tiles have no room for to a neighbour.
void spillObjects(Elaboration &work);

/// Gives every buffer its address, as mlir-aie's allocator would.
void assignAddresses(Elaboration &work);

/// Adds the BDs and tasks of `aie.mem` and its like.
void programDmas(Elaboration &work);

/// Adds the flows of aiecc's control overlay, if its flag is given.
void addControlOverlay(Elaboration &work);

/// Sets the switches and cascades, and traces every route.
void connectStreams(Elaboration &work);

/// Routes the traces of `aie.trace` ops to a shim's free channel.
void routeTraces(Elaboration &work);

/// Reports flows that no router can route together, where that can be proved.
void checkRoutable(Elaboration &work);

/// Reports the pushes of cores that name no BD.
void checkCorePushes(Elaboration &work);

/// Turns a runtime sequence into instructions, with its loops unrolled. Without
/// `loads` it only finds what a compiler would refuse.
Sequence translateSequence(Elaboration &work, aie::RuntimeSequenceOp sequence,
                           Loads *loads);

/// Adds the flows of the control overlay that the sequences rely on without its
/// flag, and warns of that.
void assumeControlOverlay(Elaboration &work);

/// Reports the buffers and locks that a core uses but cannot reach.
void checkCoreReach(Elaboration &work);

/// Brings each core into the form of CoreCode, and outlines it.
void outlineCores(Elaboration &work);

} // namespace tileproof

#endif
