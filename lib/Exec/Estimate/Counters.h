// Makes a kernel count how often its blocks run, and tell the core what each
// would take on the chip.

#ifndef TILEPROOF_EXEC_ESTIMATE_COUNTERS_H
#define TILEPROOF_EXEC_ESTIMATE_COUNTERS_H

#include "Exec/Estimate/Pricing.h"

namespace tileproof::estimate {

/// void (ptr core, ptr blocks, ptr counts, i64 size): adds `counts[i]` runs of
/// the BlockCost `blocks[i]`, and sets that count to zero.
constexpr const char *countsHook = "tileproofCounts";

/// Inlines the kernel's own functions, and marks the blocks that must be
/// counted. The module is as the compiler gave it.
Prices placeCounters(llvm::Module &module, const Architecture &architecture,
                     llvm::StringRef headers);

/// Turns the marks into counts, which a function hands over before it returns
/// or waits. The access checks must be in place, as they would watch these.
void lowerCounters(llvm::Module &module, const Prices &prices);

} // namespace tileproof::estimate

#endif
