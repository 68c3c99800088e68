// The classes of the ops in RegisterOps.td.

#ifndef TILEPROOF_DIALECT_REGISTEROPS_H
#define TILEPROOF_DIALECT_REGISTEROPS_H

#include "Dialect/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/RegisterOps.h.inc"

#endif
