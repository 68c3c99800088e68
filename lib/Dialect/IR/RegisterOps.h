// The classes of the ops in RegisterOps.td.

#ifndef TILEPROOF_DIALECT_IR_REGISTEROPS_H
#define TILEPROOF_DIALECT_IR_REGISTEROPS_H

#include "Dialect/IR/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/IR/RegisterOps.h.inc"

#endif
