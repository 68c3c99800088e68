// What the page shows of a design: its tiles, its flows, and its hangs.

#ifndef TILEPROOF_REPORT_ARRAYDATA_H
#define TILEPROOF_REPORT_ARRAYDATA_H

#include "Report/Page.h"

#include "llvm/Support/JSON.h"

namespace tileproof::page {

llvm::json::Value arrayData(const Layout &layout);

} // namespace tileproof::page

#endif
