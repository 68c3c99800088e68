// Gathers what the page of each command shows, and gives its HTML.

#ifndef TILEPROOF_DRIVER_HTML_REPORTPAGE_H
#define TILEPROOF_DRIVER_HTML_REPORTPAGE_H

#include "Diagnostics/Finding.h"
#include "Trace/Summary.h"

namespace tileproof {

class LoadedDesign;
class Pipeline;

namespace page {
struct Program;
} // namespace page

/// With a `program`, these two show its lines in place of the design's.
std::string pageOfCheck(Pipeline &pipeline, const FindingList &report,
                        const page::Program *program = nullptr);
std::string pageOfRun(LoadedDesign &loaded, const FindingList &report,
                      const page::Program *program = nullptr);

/// `pipeline` has the traced design, and may be null.
std::string pageOfCapture(Pipeline *pipeline, const std::string &name,
                          const trace::Summary &summary);

} // namespace tileproof

#endif
