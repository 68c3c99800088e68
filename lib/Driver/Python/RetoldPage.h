// Makes the report's page show the Python that built its design.

#ifndef TILEPROOF_DRIVER_PYTHON_RETOLDPAGE_H
#define TILEPROOF_DRIVER_PYTHON_RETOLDPAGE_H

#include "Driver/Python/Origins.h"

namespace tileproof::python {

/// `html` is a page of Html/Page.h, and `report` has its findings. Only the
/// page's data changes.
std::string retellPage(llvm::StringRef html, const FindingList &report,
                       const Origins &origins);

} // namespace tileproof::python

#endif
