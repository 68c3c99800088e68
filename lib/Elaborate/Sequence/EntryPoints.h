// The devices and the sequences that a host could start.

#ifndef TILEPROOF_ELABORATE_SEQUENCE_ENTRYPOINTS_H
#define TILEPROOF_ELABORATE_SEQUENCE_ENTRYPOINTS_H

#include "Diagnostics/Finding.h"
#include "Dialect/IR/SequenceOps.h"
#include "Dialect/IR/TileOps.h"

namespace tileproof {

/// Those that no other device's sequence loads, and `main`, which is the
/// compiler's default. If that leaves none, all of them.
llvm::SmallVector<aie::DeviceOp>
entryDevices(llvm::ArrayRef<aie::DeviceOp> all);

/// Those that no other sequence of the device runs. If that leaves none, the
/// first.
llvm::SmallVector<aie::RuntimeSequenceOp> entrySequences(aie::DeviceOp device);

/// The name of the entry sequence that a finding of `check` is about; empty
/// if it is about none in particular.
std::string sequenceOf(aie::DeviceOp device, const Finding &finding);

} // namespace tileproof

#endif
