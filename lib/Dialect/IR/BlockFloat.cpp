// The type of the aiex dialect.

#include "Dialect/IR/Dialects.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"

#define GET_TYPEDEF_CLASSES
#include "Dialect/IR/AiexTypes.cpp.inc"

using namespace mlir;

namespace tileproof::aiex {

/// The mantissas and their exponent; 0 for an unknown name.
static uint32_t bytesOfBlock(StringRef name) {
  return llvm::StringSwitch<uint32_t>(name)
      .Case("v8bfp16ebs8", 9)
      .Case("v16bfp16ebs16", 17)
      .Default(0);
}

void AiexDialect::addBlockFloatType() { addTypes<BlockFloatType>(); }

uint32_t BlockFloatType::getBytes() const {
  return bytesOfBlock(getBlockType());
}

LogicalResult
BlockFloatType::verify(function_ref<InFlightDiagnostic()> emitError,
                       StringRef blockType) {
  if (bytesOfBlock(blockType) != 0)
    return success();
  return emitError() << "there is no block type '" << blockType
                     << "'; there are 'v8bfp16ebs8' and 'v16bfp16ebs16'";
}

} // namespace tileproof::aiex
