// Chooses the devices that a page shows, and finds how each lies on the array.

#ifndef TILEPROOF_DRIVER_HTML_LAYOUTS_H
#define TILEPROOF_DRIVER_HTML_LAYOUTS_H

#include "Elaborate/Design.h"
#include "Elaborate/Tiles/Addresses.h"

#include "mlir/IR/BuiltinOps.h"

namespace tileproof::page {

/// A device's configuration, as far as it could be made.
struct Layout {
  std::string deviceName;
  Configuration configuration = {};
  /// If not, what there was no room for is missing.
  bool compiles = true;
  std::map<Coord, MemoryMap> memories = {};
  /// The tile of the core that uses each of the configuration's fifo ends.
  std::map<uint32_t, Coord> fifoUsers = {};
  /// What the host does while this configuration is loaded.
  std::vector<const Instruction *> instructions = {};
  /// The indexes of the findings that are about this device.
  std::vector<size_t> findings = {};
};

/// The devices that have findings, and those that `design` starts with or
/// loads, in the order of the text. `module` is rewritten, and `design` must be
/// of another copy of it. Either pointer may be null.
std::vector<Layout> layoutsOf(mlir::ModuleOp module,
                              const ElaborationOptions &options,
                              const Design *design, const FindingList *report);

} // namespace tileproof::page

#endif
