// The dialects that a design may use, for a context that is made elsewhere.

#ifndef TILEPROOF_DIALECT_READER_CONTEXT_H
#define TILEPROOF_DIALECT_READER_CONTEXT_H

#include "mlir/IR/DialectRegistry.h"

namespace tileproof {

void registerDesignDialects(mlir::DialectRegistry &registry);

} // namespace tileproof

#endif
