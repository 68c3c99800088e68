// The classes of the ops in DmaOps.td.

#ifndef TILEPROOF_DIALECT_IR_DMAOPS_H
#define TILEPROOF_DIALECT_IR_DMAOPS_H

#include "Dialect/IR/TileOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

#define GET_OP_CLASSES
#include "Dialect/IR/DmaOps.h.inc"

#endif
