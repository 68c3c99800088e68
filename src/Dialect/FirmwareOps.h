// The classes of the ops in FirmwareOps.td.

#ifndef TILEPROOF_DIALECT_FIRMWAREOPS_H
#define TILEPROOF_DIALECT_FIRMWAREOPS_H

#include "Dialect/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/FirmwareOps.h.inc"

#endif
