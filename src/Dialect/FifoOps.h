// The classes of the ops in FifoOps.td.

#ifndef TILEPROOF_DIALECT_FIFOOPS_H
#define TILEPROOF_DIALECT_FIFOOPS_H

#include "Dialect/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/FifoOps.h.inc"

#endif
