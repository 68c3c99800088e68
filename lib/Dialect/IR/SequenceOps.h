// The classes of the ops in SequenceOps.td.

#ifndef TILEPROOF_DIALECT_IR_SEQUENCEOPS_H
#define TILEPROOF_DIALECT_IR_SEQUENCEOPS_H

#include "Dialect/IR/TileOps.h"

#define GET_OP_CLASSES
#include "Dialect/IR/SequenceOps.h.inc"

#endif
