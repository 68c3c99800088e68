// The classes of the ops in TileOps.td.

#ifndef TILEPROOF_DIALECT_IR_TILEOPS_H
#define TILEPROOF_DIALECT_IR_TILEOPS_H

#include "Dialect/IR/Dialects.h"

#define GET_OP_CLASSES
#include "Dialect/IR/TileOps.h.inc"

#endif
