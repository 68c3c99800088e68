// The classes of the ops in RouteOps.td.

#ifndef TILEPROOF_DIALECT_ROUTEOPS_H
#define TILEPROOF_DIALECT_ROUTEOPS_H

#include "Dialect/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/RouteOps.h.inc"

#endif
