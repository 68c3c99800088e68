// Turns what the stages give into what the public headers promise.

#ifndef TILEPROOF_DRIVER_ANSWERS_H
#define TILEPROOF_DRIVER_ANSWERS_H

#include "Diagnostics/Finding.h"
#include "Diagnostics/SourceText.h"
#include "tileproof/Report.h"

namespace tileproof {

struct Profiled;

struct ReportContents {
  std::shared_ptr<const SourceText> source;
  FindingList findings;
};

inline Report::Place placeOf(OpId at) {
  return {at.start().line, at.start().column};
}
Prediction predictionOf(const Profiled &profiled);

/// Only the public classes throw: LLVM's frames are not made for it.
void orThrow(llvm::Error error);
template <typename Value>
Value orThrow(llvm::Expected<Value> value) {
  orThrow(value.takeError());
  return std::forward<Value>(*value);
}

} // namespace tileproof

#endif
