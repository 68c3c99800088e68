// mlir-aie compiles some of a core's standard ops to the vector unit's
// shift-round-saturate (SRS), which obeys the core's modes, and starts a core
// that has one in modes of its own choice. This finds both, for `check` and for
// `run` alike.

#ifndef TILEPROOF_ELABORATE_CORES_NARROWINGS_H
#define TILEPROOF_ELABORATE_CORES_NARROWINGS_H

#include "Diagnostics/Finding.h"
#include "Target/Architecture.h"

#include "mlir/IR/Region.h"
#include "llvm/ADT/MapVector.h"

namespace tileproof {

/// The result of an integer op is `(source * factor + addend) >> shift`, exact
/// until it is rounded and saturated. Only the source is never null.
struct Narrowing {
  mlir::Value source;
  mlir::Value factor = {};
  mlir::Value addend = {};
  /// The same in each lane.
  mlir::Value shift = {};
  /// Whether it saturates to the signed range of the result.
  bool isSigned = true;
};

struct CoreModes {
  /// As the register numbers them.
  enum Rounding : uint8_t { Floor = 0, TiesUp = 9, TiesToEven = 12 };

  Rounding rounding = Floor;
  bool saturates = false;
};

struct CoreArithmetic {
  llvm::MapVector<mlir::Operation *, Narrowing> narrowings;
  /// Those at the core's start.
  CoreModes modes;
};

/// Reports the ops that come to mean something other than they say.
CoreArithmetic findNarrowings(mlir::Region &core,
                              const Architecture &architecture,
                              FindingList &report);

/// Zero unless the type is a vector of such elements.
int64_t lanesOfBFloat(mlir::Type type);

} // namespace tileproof

#endif
