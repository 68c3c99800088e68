// Prints the figures of a profile.

#ifndef TILEPROOF_ANALYSIS_TIMING_PROFILEREPORT_H
#define TILEPROOF_ANALYSIS_TIMING_PROFILEREPORT_H

#include "Analysis/Timing/Figures.h"

#include "llvm/Support/JSON.h"

namespace tileproof {

void printProfile(llvm::raw_ostream &out, const Profile &profile,
                  const Figures &figures);

llvm::json::Value profileAsJson(const Profile &profile, const Figures &figures);

} // namespace tileproof

#endif
