// The classes of the ops in RouteOps.td.

#ifndef TILEPROOF_DIALECT_IR_ROUTEOPS_H
#define TILEPROOF_DIALECT_IR_ROUTEOPS_H

#include "Dialect/IR/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/IR/RouteOps.h.inc"

#endif
