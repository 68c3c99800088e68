// The answers about data, as `--format=json` has them.

#ifndef TILEPROOF_DRIVER_DATA_DATAJSON_H
#define TILEPROOF_DRIVER_DATA_DATAJSON_H

#include "tileproof/Data.h"

#include "llvm/Support/JSON.h"

namespace tileproof {

// `llvm::json::Value` finds these by itself.
llvm::json::Value toJSON(const Dump &dump);
llvm::json::Value toJSON(const ArrayComparison &comparison);
llvm::json::Value toJSON(const Origin &origin);
llvm::json::Value toJSON(const ElementLayout &layout);

} // namespace tileproof

#endif
