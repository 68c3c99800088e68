// Predicts several designs, and sets them side by side.

#ifndef TILEPROOF_DRIVER_PROFILE_COMPARISON_H
#define TILEPROOF_DRIVER_PROFILE_COMPARISON_H

#include "Driver/Profile/Profiler.h"
#include "tileproof/Session.h"

#include "llvm/Support/JSON.h"

namespace tileproof {

struct Candidate {
  std::string name;
  Report report;
  /// Nothing if the report has an error, or the design was not followed to its
  /// end.
  std::optional<Profiled> profiled = {};
};

/// Runs the design on zeros. If its kernels are not to be had, it is only
/// checked. Throws `UsageError`.
Candidate tryDesign(std::string name, Session session, LoadOptions options);

/// The quickest comes first. A time that is only a bound comes after those that
/// are not, and last come the designs that have none.
void rank(std::vector<Candidate> &candidates);

void printComparison(llvm::raw_ostream &out,
                     llvm::ArrayRef<Candidate> candidates);
llvm::json::Value comparisonAsJson(llvm::ArrayRef<Candidate> candidates);

} // namespace tileproof

#endif
