// The classes of the ops in TileOps.td.

#ifndef TILEPROOF_DIALECT_TILEOPS_H
#define TILEPROOF_DIALECT_TILEOPS_H

#include "Dialect/Dialects.h"

#define GET_OP_CLASSES
#include "Dialect/TileOps.h.inc"

#endif
