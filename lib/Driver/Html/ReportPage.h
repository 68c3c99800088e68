// Gathers what the page of each command shows, and gives its HTML.

#ifndef TILEPROOF_DRIVER_HTML_REPORTPAGE_H
#define TILEPROOF_DRIVER_HTML_REPORTPAGE_H

#include "Diagnostics/Finding.h"
#include "Trace/Summary.h"

namespace tileproof {

class Pipeline;
struct Profiled;

std::string pageOfCheck(Pipeline &pipeline, const FindingList &report);

/// `profiled` may be null.
std::string pageOfRun(Pipeline &pipeline, const FindingList &report,
                      const Profiled *profiled);

/// `pipeline` has the traced design, and may be null.
std::string pageOfCapture(Pipeline *pipeline, const std::string &name,
                          const trace::Summary &summary);

} // namespace tileproof

#endif
