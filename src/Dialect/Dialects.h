// The aie and aiex dialects, with their keywords, attributes and types. Ops.h
// adds the ops.

#ifndef TILEPROOF_DIALECT_DIALECTS_H
#define TILEPROOF_DIALECT_DIALECTS_H

#include "Target/Device.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "Dialect/AieDialect.h.inc"
#include "Dialect/AiexDialect.h.inc"
#include "Dialect/Enums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "Dialect/Attributes.h.inc"
#define GET_TYPEDEF_CLASSES
#include "Dialect/AieTypes.h.inc"
#define GET_TYPEDEF_CLASSES
#include "Dialect/AiexTypes.h.inc"

#endif
