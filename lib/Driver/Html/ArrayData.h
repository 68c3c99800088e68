// What the page shows of a device: its tiles and its flows.

#ifndef TILEPROOF_DRIVER_HTML_ARRAYDATA_H
#define TILEPROOF_DRIVER_HTML_ARRAYDATA_H

#include "Driver/Html/Layouts.h"

#include "llvm/Support/JSON.h"

namespace tileproof::page {

llvm::json::Value arrayData(const Layout &layout);

} // namespace tileproof::page

#endif
