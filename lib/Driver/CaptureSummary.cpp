#include "Driver/CaptureSummary.h"

namespace tileproof {

llvm::Expected<std::unique_ptr<CaptureSummary>>
CaptureSummary::decode(trace::CaptureFile file,
                       const trace::CaptureOptions &options) {
  auto capture = trace::Capture::open(std::move(file), options);
  if (!capture)
    return capture.takeError();
  auto result = std::make_unique<CaptureSummary>(std::move(*capture));
  result->summary = trace::summarize(result->capture);
  return result;
}

} // namespace tileproof
