// Makes a kernel's loops tell the core what it must know of them.

#ifndef TILEPROOF_EXEC_KERNEL_LOOPS_H
#define TILEPROOF_EXEC_KERNEL_LOOPS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace tileproof {

/// A power of two.
constexpr uint32_t tripsPerSpin = 4096;

/// The hint that `lowerLoopPromises` leaves on a loop that has a pragma's
/// promise.
constexpr llvm::StringLiteral promisedTripsHint = "tileproof.promised_trips";

/// Takes out the marks that annotations.h makes of a loop's promised trips. If
/// `checked`, a loop that ends after fewer then calls `tileproofFewTrips`. The
/// module is not optimised yet.
void lowerLoopPromises(llvm::Module &module, llvm::StringRef headers,
                       bool checked);

/// Each loop whose trips cannot be computed at its entry calls `tileproofSpin`
/// after every `tripsPerSpin`. The module is optimised, so that the other loops
/// lose nothing.
void countOpenLoops(llvm::Module &module, llvm::StringRef headers);

} // namespace tileproof

#endif
