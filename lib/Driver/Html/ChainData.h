// What the page shows of hangs: who waits for whom, and who is to blame.

#ifndef TILEPROOF_DRIVER_HTML_CHAINDATA_H
#define TILEPROOF_DRIVER_HTML_CHAINDATA_H

#include "Diagnostics/Finding.h"

#include "llvm/Support/JSON.h"

namespace tileproof::page {

/// By the index of each finding that tells of a hang.
llvm::json::Value chainData(const FindingList &report);

} // namespace tileproof::page

#endif
