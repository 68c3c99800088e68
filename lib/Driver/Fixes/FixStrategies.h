// The kinds of change that are tried. Each gives its best attempt.

#ifndef TILEPROOF_DRIVER_FIXES_FIXSTRATEGIES_H
#define TILEPROOF_DRIVER_FIXES_FIXSTRATEGIES_H

#include "Driver/Fixes/FixContext.h"

namespace tileproof::fix {

using FixStrategy = FixAttempt (*)(FixContext &);

/// Gives a full fifo the least depth that is enough.
FixAttempt deepenFifo(FixContext &context);

/// Makes a transfer as long as is needed, or repeats a fifo's objects so often.
FixAttempt lengthenSupply(FixContext &context);
/// Stops a transfer from writing its buffer more than once.
FixAttempt shortenResult(FixContext &context);

FixAttempt raiseLock(FixContext &context);
FixAttempt lowerLock(FixContext &context);

/// Has a transfer issue a TCT, or removes a wait too many.
FixAttempt matchTcts(FixContext &context);
FixAttempt delayWait(FixContext &context);
FixAttempt awaitResult(FixContext &context);
/// Waits for one of two transfers before the other.
FixAttempt orderTransfers(FixContext &context);
/// Starts another channel's transfer before a queue fills.
FixAttempt startSooner(FixContext &context);
FixAttempt renumberDescriptor(FixContext &context);

} // namespace tileproof::fix

#endif
