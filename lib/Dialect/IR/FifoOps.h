// The classes of the ops in FifoOps.td.

#ifndef TILEPROOF_DIALECT_IR_FIFOOPS_H
#define TILEPROOF_DIALECT_IR_FIFOOPS_H

#include "Dialect/IR/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/IR/FifoOps.h.inc"

#endif
