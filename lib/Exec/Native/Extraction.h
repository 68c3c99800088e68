// Copies a core into a module of its own, in which no op of the AIE dialects is
// left.

#ifndef TILEPROOF_EXEC_NATIVE_EXTRACTION_H
#define TILEPROOF_EXEC_NATIVE_EXTRACTION_H

#include "Elaborate/Design.h"
#include "Exec/Abstract/Footprints.h"
#include "Exec/Native/KernelSites.h"

namespace tileproof {

struct ExtractedCore {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// The configuration's buffer in each slot.
  std::vector<uint32_t> buffers;
  /// The design's calls of kernels, as `runtime::calling` numbers them.
  std::vector<KernelCall> calls;
  /// As `TileproofCore::approximated` numbers them.
  std::vector<OpId> approximateOps;
};

/// Its code reports the footprints.
ExtractedCore extractCore(const Design &design, uint32_t core,
                          const Footprints &footprints);

} // namespace tileproof

#endif
