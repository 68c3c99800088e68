// The classes of the ops in TraceOps.td.

#ifndef TILEPROOF_DIALECT_TRACEOPS_H
#define TILEPROOF_DIALECT_TRACEOPS_H

#include "Dialect/TileOps.h"
#include "Target/Events.h"

#define GET_OP_CLASSES
#include "Dialect/TraceOps.h.inc"

#endif
