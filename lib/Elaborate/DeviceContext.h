// The part of a module that one device needs. A module may hold thousands.

#ifndef TILEPROOF_ELABORATE_DEVICECONTEXT_H
#define TILEPROOF_ELABORATE_DEVICECONTEXT_H

#include "Dialect/IR/TileOps.h"

namespace tileproof {

/// The ops of a device's module in their order, but for the devices that it
/// does not name, even through others.
llvm::SmallVector<mlir::Operation *> contextOf(aie::DeviceOp device);

/// While any of these lives on a thread, `contextOf` looks through each module
/// only once there. No op of a module's own may be added, erased or renamed
/// meanwhile; what is inside the devices may change.
class FixedModules {
public:
  FixedModules();
  FixedModules(const FixedModules &) = delete;
  FixedModules &operator=(const FixedModules &) = delete;
  ~FixedModules();

  /// To be called for a module that is erased meanwhile.
  static void forget(mlir::Operation *module);
};

} // namespace tileproof

#endif
