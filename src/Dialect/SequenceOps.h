// The classes of the ops in SequenceOps.td.

#ifndef TILEPROOF_DIALECT_SEQUENCEOPS_H
#define TILEPROOF_DIALECT_SEQUENCEOPS_H

#include "Dialect/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/SequenceOps.h.inc"

#endif
