// The kinds of change that are tried. Each gives its best trial.

#ifndef TILEPROOF_DRIVER_FIXES_FIXSTRATEGIES_H
#define TILEPROOF_DRIVER_FIXES_FIXSTRATEGIES_H

#include "Driver/Fixes/Patient.h"

namespace tileproof::fix {

using FixStrategy = Trial (*)(Patient &);

/// Gives a full fifo the least depth that is enough.
Trial deepenFifo(Patient &patient);

/// Makes a transfer as long as is needed, or repeats a fifo's objects so often.
Trial lengthenSupply(Patient &patient);
/// Stops a transfer from writing its buffer more than once.
Trial shortenResult(Patient &patient);

Trial raiseLock(Patient &patient);
Trial lowerLock(Patient &patient);

/// Has a transfer issue a TCT, or removes a wait too many.
Trial matchTcts(Patient &patient);
Trial delayWait(Patient &patient);
Trial awaitResult(Patient &patient);
/// Waits for one of two transfers before the other.
Trial orderTransfers(Patient &patient);
/// Starts another channel's transfer before a queue fills.
Trial startSooner(Patient &patient);
Trial renumberDescriptor(Patient &patient);

} // namespace tileproof::fix

#endif
