// The classes of the ops in ShorthandOps.td.

#ifndef TILEPROOF_DIALECT_SHORTHANDOPS_H
#define TILEPROOF_DIALECT_SHORTHANDOPS_H

#include "Dialect/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/ShorthandOps.h.inc"

#endif
