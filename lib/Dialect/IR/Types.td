// The types of both dialects.

#ifndef TILEPROOF_DIALECT_IR_TYPES_TD
#define TILEPROOF_DIALECT_IR_TYPES_TD

include "Dialect/IR/Base.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

def FifoType : TypeDef<AieDialect, "Fifo"> {
  let mnemonic = "objectfifo";
  let summary = "A queue of objects of one memref type";
  let parameters = (ins "::mlir::MemRefType":$objectType);
  let assemblyFormat = "`<` $objectType `>`";
}

def BlockFloatType
    : TypeDef<AiexDialect, "BlockFloat", [MemRefElementTypeInterface]> {
  let mnemonic = "bfp";
  let summary = "A block of 8-bit mantissas that share one 8-bit exponent";
  let description = [{
    `"v8bfp16ebs8"` takes 9 bytes and `"v16bfp16ebs16"` takes 17. A block is
    one element of a memref, so offsets, sizes and strides count blocks.
  }];
  let parameters = (ins StringRefParameter<>:$blockType);
  let assemblyFormat = "`<` $blockType `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    uint32_t getBytes() const;
  }];
}

#endif
