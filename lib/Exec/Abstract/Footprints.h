// What a core's ops do to memory. The script skips whatever does not decide how
// the core synchronises, so a loop that it skips is summed up by the range that
// each of its ops covers.

#ifndef TILEPROOF_EXEC_ABSTRACT_FOOTPRINTS_H
#define TILEPROOF_EXEC_ABSTRACT_FOOTPRINTS_H

#include "Exec/Abstract/AccessTable.h"
#include "Exec/Abstract/MemoryUses.h"
#include "Exec/Abstract/Slice.h"

namespace tileproof {

struct Footprint {
  /// That of its access.
  uint32_t number;
  /// A memref that is no view of another.
  mlir::Value root;
  /// In bytes from the root's start.
  Linear offset = {};
};

struct Footprints {
  /// Those that are to be reported before an op, in the program's order.
  llvm::ArrayRef<Footprint> before(mlir::Operation *op) const {
    auto found = byOp.find(op);
    if (found == byOp.end())
      return {};
    return found->second;
  }

  llvm::DenseMap<mlir::Operation *, std::vector<Footprint>> byOp;
  AccessTable accesses;
};

enum class Detail : uint8_t {
  /// An access that cannot be summed up has no extent. The slice gets all the
  /// values that the offsets need.
  Summed,
  /// In a loop with such an access, each one is reported as it is made.
  ExactIfNeeded,
  /// For a core whose kernels synchronise: all are, and calls have no extent.
  Exact,
};

/// Adds to the slice what tells which buffer each op uses.
void sliceRoots(const Design &design, Slice &slice, uint32_t core);

/// Whether a function is sure not to write through its n-th memref.
using OnlyReads = llvm::function_ref<bool(llvm::StringRef, unsigned)>;

/// After `sliceRoots` of all cores. What it adds to the slice is plain
/// arithmetic, which changes nothing that the script skips.
Footprints findFootprints(const Design &design, Slice &slice, uint32_t core,
                          Detail detail, OnlyReads onlyReads = nullptr);

} // namespace tileproof

#endif
