// The kinds of change that are tried. Each gives its best trial.

#ifndef TILEPROOF_DRIVER_FIXES_FIXSTRATEGIES_H
#define TILEPROOF_DRIVER_FIXES_FIXSTRATEGIES_H

#include "Driver/Fixes/FixContext.h"

namespace tileproof::fix {

using FixStrategy = Trial (*)(FixContext &);

/// Gives a full fifo the least depth that is enough.
Trial deepenFifo(FixContext &context);

/// Makes a transfer as long as is needed, or repeats a fifo's objects so often.
Trial lengthenSupply(FixContext &context);
/// Stops a transfer from writing its buffer more than once.
Trial shortenResult(FixContext &context);

Trial raiseLock(FixContext &context);
Trial lowerLock(FixContext &context);

/// Has a transfer issue a TCT, or removes a wait too many.
Trial matchTcts(FixContext &context);
Trial delayWait(FixContext &context);
Trial awaitResult(FixContext &context);
/// Waits for one of two transfers before the other.
Trial orderTransfers(FixContext &context);
/// Starts another channel's transfer before a queue fills.
Trial startSooner(FixContext &context);
Trial renumberDescriptor(FixContext &context);

} // namespace tileproof::fix

#endif
