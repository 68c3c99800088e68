// The classes of the ops in FirmwareOps.td.

#ifndef TILEPROOF_DIALECT_IR_FIRMWAREOPS_H
#define TILEPROOF_DIALECT_IR_FIRMWAREOPS_H

#include "Dialect/IR/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/IR/FirmwareOps.h.inc"

#endif
