// Prints a summary, for people and for programs.

#ifndef TILEPROOF_TRACE_SUMMARYREPORT_H
#define TILEPROOF_TRACE_SUMMARYREPORT_H

#include "Trace/Summary.h"

namespace tileproof::trace {

/// Leaves the warnings to the caller.
void printSummaryText(const Summary &summary, llvm::raw_ostream &out);
void printSummaryJson(const Summary &summary, llvm::raw_ostream &out);

} // namespace tileproof::trace

#endif
