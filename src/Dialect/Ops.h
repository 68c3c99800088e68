// Every op of both dialects. The header of one group compiles sooner.

#ifndef TILEPROOF_DIALECT_OPS_H
#define TILEPROOF_DIALECT_OPS_H

#include "Dialect/DmaOps.h"
#include "Dialect/FifoOps.h"
#include "Dialect/FirmwareOps.h"
#include "Dialect/Queries.h"
#include "Dialect/RegisterOps.h"
#include "Dialect/RouteOps.h"
#include "Dialect/SequenceOps.h"
#include "Dialect/ShorthandOps.h"
#include "Dialect/TileOps.h"
#include "Dialect/TraceOps.h"

#endif
