// Where the chip's bits are not public, a core notes that it has computed them
// its own way, and the run ends with one remark.

#ifndef TILEPROOF_EXEC_NATIVE_APPROXIMATIONS_H
#define TILEPROOF_EXEC_NATIVE_APPROXIMATIONS_H

#include "Diagnostics/Finding.h"
#include "Target/TargetModel.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

struct NativeCore;

/// Makes each such op note its use in the core's `TileproofCore`, to which
/// `registers` gives a pointer. Gives the ops' places, as they number them.
std::vector<OpId>
noteApproximateOps(mlir::func::FuncOp core, const Architecture &architecture,
                   llvm::function_ref<mlir::Value()> registers);

/// Gathers the cores' notes.
class Approximations {
public:
  void add(const NativeCore &core, Coord tile, OpId coreAt);

  /// Empty if all was exact.
  std::optional<Finding> remark;

private:
  /// A bit for each kind that the remark has.
  unsigned told = 0;
};

} // namespace tileproof

#endif
