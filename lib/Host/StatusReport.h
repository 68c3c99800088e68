// The state of every tile in use, with the design's names beside the numbers.

#ifndef TILEPROOF_HOST_STATUSREPORT_H
#define TILEPROOF_HOST_STATUSREPORT_H

#include "Analysis/Timing/TimingModel.h"

#include "llvm/Support/raw_ostream.h"

namespace tileproof {

/// The timing model, which has watched the array, gives the timers.
void printStatus(llvm::raw_ostream &out, Array &array,
                 const TimingModel &timingModel);

} // namespace tileproof

#endif
