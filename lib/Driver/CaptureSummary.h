// The stages from the file of a capture to its figures.

#ifndef TILEPROOF_DRIVER_CAPTURESUMMARY_H
#define TILEPROOF_DRIVER_CAPTURESUMMARY_H

#include "Trace/Summary.h"

namespace tileproof {

/// The summary refers to the capture, so the two stay where they were made.
struct CaptureSummary {
  /// Fails, saying what usually causes it, if there is nothing to decode.
  static llvm::Expected<std::unique_ptr<CaptureSummary>>
  decode(trace::CaptureFile file, const trace::CaptureOptions &options);

  trace::Capture capture;
  trace::Summary summary = {};
};

} // namespace tileproof

#endif
