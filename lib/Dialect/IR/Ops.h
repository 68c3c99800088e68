// Every op of both dialects. The header of one group compiles sooner.

#ifndef TILEPROOF_DIALECT_IR_OPS_H
#define TILEPROOF_DIALECT_IR_OPS_H

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/FirmwareOps.h"
#include "Dialect/IR/Queries.h"
#include "Dialect/IR/RegisterOps.h"
#include "Dialect/IR/RouteOps.h"
#include "Dialect/IR/SequenceOps.h"
#include "Dialect/IR/ShorthandOps.h"
#include "Dialect/IR/TileOps.h"
#include "Dialect/IR/TraceOps.h"

#endif
