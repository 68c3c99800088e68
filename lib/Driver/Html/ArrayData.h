// What the page shows of a design: its tiles, its flows, and its hangs.

#ifndef TILEPROOF_DRIVER_HTML_ARRAYDATA_H
#define TILEPROOF_DRIVER_HTML_ARRAYDATA_H

#include "Driver/Html/Page.h"

#include "llvm/Support/JSON.h"

namespace tileproof::page {

llvm::json::Value arrayData(const Layout &layout);

} // namespace tileproof::page

#endif
