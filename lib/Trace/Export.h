// Writes a decoded capture in the formats that other tools read. All stream:
// their memory does not grow with the output.

#ifndef TILEPROOF_TRACE_EXPORT_H
#define TILEPROOF_TRACE_EXPORT_H

#include "Trace/Summary.h"

namespace tileproof::trace {

/// Each table has the units of one mode, under their physical columns.
void exportSpanCsv(const Capture &capture, llvm::raw_ostream &out);
void exportPcCsv(const Capture &capture, llvm::raw_ostream &out);
void exportExecutionCsv(const Capture &capture, llvm::raw_ostream &out);

/// Chrome's trace-event format, with a cycle for a microsecond.
void exportChromeJson(const Summary &summary, llvm::raw_ostream &out);
/// Perfetto's protobuf, with a cycle for a nanosecond.
void exportPerfetto(const Summary &summary, llvm::raw_ostream &out);

} // namespace tileproof::trace

#endif
