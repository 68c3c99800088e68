// What a core's ops do to memory. The script skips whatever does not decide how
// the core synchronises, so a loop that it skips is summed up by the range that
// each of its ops covers.

#ifndef TILEPROOF_EXEC_ABSTRACT_FOOTPRINTS_H
#define TILEPROOF_EXEC_ABSTRACT_FOOTPRINTS_H

#include "Exec/Abstract/MemoryUses.h"
#include "Exec/Abstract/Slice.h"

namespace tileproof {

struct Footprint {
  CoreAccess access;
  /// A memref that is no view of another.
  mlir::Value root;
  /// In bytes from the root's start. The slice has all its values.
  Linear offset;
};

/// By the op before which the script is to report them, in the program's order.
using Footprints = llvm::DenseMap<mlir::Operation *, std::vector<Footprint>>;

/// Adds to the slice what tells which buffer each op uses.
void sliceRoots(const Design &design, Slice &slice, uint32_t core);

/// After `sliceRoots` of all cores. What it adds to the slice is plain
/// arithmetic, which changes nothing that the script skips.
Footprints findFootprints(const Design &design, Slice &slice, uint32_t core);

} // namespace tileproof

#endif
