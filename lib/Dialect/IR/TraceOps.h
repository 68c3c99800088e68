// The classes of the ops in TraceOps.td.

#ifndef TILEPROOF_DIALECT_IR_TRACEOPS_H
#define TILEPROOF_DIALECT_IR_TRACEOPS_H

#include "Dialect/IR/TileOps.h"
#include "Target/Events.h"

#define GET_OP_CLASSES
#include "Dialect/IR/TraceOps.h.inc"

#endif
