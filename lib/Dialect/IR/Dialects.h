// The aie and aiex dialects, with their keywords, attributes and types. Ops.h
// adds the ops.

#ifndef TILEPROOF_DIALECT_IR_DIALECTS_H
#define TILEPROOF_DIALECT_IR_DIALECTS_H

#include "Target/Compiler.h"
#include "Target/TargetModel.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "Dialect/IR/AieDialect.h.inc"
#include "Dialect/IR/AiexDialect.h.inc"
#include "Dialect/IR/Enums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "Dialect/IR/Attributes.h.inc"
#define GET_TYPEDEF_CLASSES
#include "Dialect/IR/AieTypes.h.inc"
#define GET_TYPEDEF_CLASSES
#include "Dialect/IR/AiexTypes.h.inc"

#endif
