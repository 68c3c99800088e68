// The classes of the ops in ShorthandOps.td.

#ifndef TILEPROOF_DIALECT_IR_SHORTHANDOPS_H
#define TILEPROOF_DIALECT_IR_SHORTHANDOPS_H

#include "Dialect/IR/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/IR/ShorthandOps.h.inc"

#endif
